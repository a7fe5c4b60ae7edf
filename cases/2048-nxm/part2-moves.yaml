# yaml-language-server: $schema=../cases.schema.json
# The four moves, and their points.
part: 2
cases:
  # Between them, these boards hold every pattern that a line of four cells can have, in each direction. About half hold
  # no tile above 8, and the larger values take turns, so that no wrong value costs most of the part.
  - name: "left: lone tiles slide to the wall"
    size: 4x4
    populate: "1000030000300001"
    keys: "a"
  - name: "right: lone tiles slide to the wall"
    size: 4x4
    populate: "0004009004009000"
    keys: "d"
  - name: "up: lone tiles slide to the wall"
    size: 4x4
    populate: "2000030000300003"
    keys: "w"
  - name: "down: lone tiles slide to the wall"
    size: 4x4
    populate: "0001002003003000"
    keys: "s"
  - name: "left: two different tiles keep their order"
    size: 4x4
    populate: "2030900A06700605"
    keys: "a"
  - name: "right: two different tiles keep their order"
    size: 4x4
    populate: "0203200103202030"
    keys: "d"
  - name: "up: two different tiles keep their order"
    size: 4x4
    populate: "3200003240400301"
    keys: "w"
  - name: "down: two different tiles keep their order"
    size: 4x4
    populate: "0102301000232300"
    keys: "s"
  - name: "left: neighbours merge"
    size: 4x4
    populate: "1100011000110023"
    keys: "a"
  - name: "right: neighbours merge"
    size: 4x4
    populate: "0088077066005400"
    keys: "d"
  - name: "up: neighbours merge"
    size: 4x4
    populate: "2000220002210022"
    keys: "w"
  - name: "down: neighbours merge"
    size: 4x4
    populate: "00550954A900A000"
    keys: "s"
  - name: "left: equal tiles merge across a gap"
    size: 4x4
    populate: "6060800807072300"
    keys: "a"
  - name: "right: equal tiles merge across a gap"
    size: 4x4
    populate: "0101100110100012"
    keys: "d"
  - name: "up: equal tiles merge across a gap"
    size: 4x4
    populate: "A909005AA0000950"
    keys: "w"
  - name: "down: equal tiles merge across a gap"
    size: 4x4
    populate: "0220200000212202"
    keys: "s"
  - name: "left: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "1110110110110111"
    keys: "a"
    weight: 2
  - name: "right: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "0AAA909988085550"
    keys: "d"
    weight: 2
  - name: "up: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "2220220220220222"
    keys: "w"
    weight: 2
  - name: "down: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "06A740A7460746A0"
    keys: "s"
    weight: 2
  - name: "left: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "667088097078099A"
    keys: "a"
    weight: 2
  - name: "right: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "0322302232023220"
    keys: "d"
    weight: 2
  - name: "up: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "4370430550750486"
    keys: "w"
    weight: 2
  - name: "down: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "0222201111011110"
    keys: "s"
    weight: 2
  - name: "left: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "3220320230220322"
    keys: "a"
    weight: 2
  - name: "right: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "099A505688096670"
    keys: "d"
    weight: 2
  - name: "up: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "2220110210110111"
    keys: "w"
    weight: 2
  - name: "down: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "0638403846095740"
    keys: "s"
    weight: 2
  - name: "left: a different tile keeps equal ones apart"
    size: 4x4
    populate: "45407807102109A9"
    keys: "a"
  - name: "right: a different tile keeps equal ones apart"
    size: 4x4
    populate: "0313301332031210"
    keys: "d"
  - name: "up: a different tile keeps equal ones apart"
    size: 4x4
    populate: "33204409303A0329"
    keys: "w"
  - name: "down: a different tile keeps equal ones apart"
    size: 4x4
    populate: "0212302111023210"
    keys: "s"
  - name: "left: three different tiles close up"
    size: 4x4
    populate: "2310130230210123"
    keys: "a"
  - name: "right: three different tiles close up"
    size: 4x4
    populate: "098760544302A980"
    keys: "d"
  - name: "up: three different tiles close up"
    size: 4x4
    populate: "2330320310220111"
    keys: "w"
  - name: "down: three different tiles close up"
    size: 4x4
    populate: "0934802378026710"
    keys: "s"
  - name: "left: both pairs of a full line merge"
    size: 4x4
    populate: "33334455AA998778"
    keys: "a"
  - name: "right: both pairs of a full line merge"
    size: 4x4
    populate: "1111221111223223"
    keys: "d"
  - name: "up: both pairs of a full line merge"
    size: 4x4
    populate: "57A457A358935894"
    keys: "w"
  - name: "down: both pairs of a full line merge"
    size: 4x4
    populate: "2122212122112212"
    keys: "s"
  - name: "left: a full line with three equal tiles"
    size: 4x4
    populate: "1113211111211211"
    keys: "a"
  - name: "right: a full line with three equal tiles"
    size: 4x4
    populate: "A999555645446676"
    keys: "d"
  - name: "up: a full line with three equal tiles"
    size: 4x4
    populate: "2322222322323222"
    keys: "w"
  - name: "down: a full line with three equal tiles"
    size: 4x4
    populate: "A637964796389737"
    keys: "s"
  - name: "left: a full line with one pair"
    size: 4x4
    populate: "4456988A98776557"
    keys: "a"
  - name: "right: a full line with one pair"
    size: 4x4
    populate: "1322122322313221"
    keys: "d"
  - name: "up: a full line with one pair"
    size: 4x4
    populate: "6574646374538655"
    keys: "w"
  - name: "down: a full line with one pair"
    size: 4x4
    populate: "3213211111211332"
    keys: "s"
  - name: "left: full lines that alternate stay still"
    size: 4x4
    populate: "2121131223130003"
    keys: "a"
  - name: "right: full lines that alternate stay still"
    size: 4x4
    populate: "989831214543A000"
    keys: "d"
  - name: "up: full lines that alternate stay still"
    size: 4x4
    populate: "2210333022203133"
    keys: "w"
  - name: "down: full lines that alternate stay still"
    size: 4x4
    populate: "8963777088607750"
    keys: "s"
  - name: "left: full lines of different tiles stay still"
    size: 4x4
    populate: "7897456700000060"
    keys: "a"
  - name: "right: full lines of different tiles stay still"
    size: 4x4
    populate: "5765987600000200"
    keys: "d"
  - name: "up: full lines of different tiles stay still"
    size: 4x4
    populate: "1200230034071500"
    keys: "w"
  - name: "down: full lines of different tiles stay still"
    size: 4x4
    populate: "5900780767005600"
    keys: "s"

  # Every value, in each direction.
  - name: "left: the eight lowest tiles merge"
    size: 4x4
    populate: "1122334455667788"
    keys: "a"
  - name: "left: the two highest tiles merge"
    size: 4x4
    populate: "9999000000000000"
    keys: "aa"
  - name: "right: the eight lowest tiles merge"
    size: 4x4
    populate: "2211443366558877"
    keys: "d"
  - name: "right: the two highest tiles merge"
    size: 4x4
    populate: "9999000000000000"
    keys: "dd"
  - name: "up: the eight lowest tiles merge"
    size: 4x4
    populate: "1357135724682468"
    keys: "w"
  - name: "up: the two highest tiles merge"
    size: 4x4
    populate: "9000900090009000"
    keys: "ww"
  - name: "down: the eight lowest tiles merge"
    size: 4x4
    populate: "2468246813571357"
    keys: "s"
  - name: "down: the two highest tiles merge"
    size: 4x4
    populate: "9000900090009000"
    keys: "ss"

  # A tile spawns exactly when the board changed. Each blocked move is followed by a real one, so that doing nothing fails.
  - name: "left: a blocked move adds no tile"
    size: 4x4
    populate: "1300200000002120"
    keys: "ad"
    weight: 4
  - name: "left: a move that only merges adds a tile"
    size: 4x4
    populate: "00009AA090000000"
    keys: "a"
    weight: 4
  - name: "left: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0100300013001000"
    keys: "a"
    hidden: true
  - name: "right: a blocked move adds no tile"
    size: 4x4
    populate: "0076000500000545"
    keys: "da"
    weight: 4
  - name: "right: a move that only merges adds a tile"
    size: 4x4
    populate: "0000022100010000"
    keys: "d"
    weight: 4
  - name: "right: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0030000200540007"
    keys: "d"
    hidden: true
  - name: "up: a blocked move adds no tile"
    size: 4x4
    populate: "1103300100030000"
    keys: "ws"
    weight: 4
  - name: "up: a move that only merges adds a tile"
    size: 4x4
    populate: "0630070007000000"
    keys: "w"
    weight: 4
  - name: "up: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0213302000000000"
    keys: "w"
    hidden: true
  - name: "down: a blocked move adds no tile"
    size: 4x4
    populate: "0000000230012202"
    keys: "sw"
    weight: 4
  - name: "down: a move that only merges adds a tile"
    size: 4x4
    populate: "0000010001000310"
    keys: "s"
    weight: 4
  - name: "down: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0000000020100232"
    keys: "s"
    hidden: true
  - name: a blocked move on a full board changes nothing
    size: 4x4
    populate: "5667787856567878"
    keys: "wa"

  # Other sizes.
  - name: "left: a 3x3 board"
    size: 3x3
    populate: "022102112"
    keys: "a"
  - name: "right: a 3x4 board"
    size: 3x4
    populate: "330201544000"
    keys: "d"
  - name: "up: a 4x3 board"
    size: 4x3
    populate: "013050305240"
    keys: "w"
  - name: "down: a 4x4 board"
    size: 4x4
    populate: "000089A080900890"
    keys: "s"
  - name: "left: a 4x5 board"
    size: 4x5
    populate: "0AA06070889000000000"
    keys: "a"
  - name: "right: a 5x4 board"
    size: 5x4
    populate: "006600080700A9900000"
    keys: "d"
  - name: "up: a 5x5 board"
    size: 5x5
    populate: "0A700B0700BB8000000000000"
    keys: "w"
  - name: "down: a 5x7 board"
    size: 5x7
    populate: "00000000000000000000CCC00C0B000BB00"
    keys: "s"
  - name: "left: a 7x5 board"
    size: 7x5
    populate: "0CC0000B0C0000BBC000000000000000000"
    keys: "a"
  - name: "right: a 6x6 board"
    size: 6x6
    populate: "000DD0000C0B000DCC000000000000000000"
    keys: "d"
  - name: "up: a 6x9 board"
    size: 6x9
    populate: "0CD000E0D000EDE000000000000000000000000000000000000000"
    keys: "w"
  - name: "down: a 9x6 board"
    size: 9x6
    populate: "000000000000000000000000000EDE000000E0D0000000CD000000"
    keys: "s"
  - name: "left: long lines merge every pair"
    size: 6x6
    populate: "DDDDDDAABBCC02020230304400000D000000"
    keys: "a"
  - name: "right: long lines merge every pair"
    size: 6x6
    populate: "DDDDDDCCBBAA101010660505D00000000000"
    keys: "d"
  - name: "up: long lines merge every pair"
    size: 6x6
    populate: "DA0800DA7000DB0800DB7000DC0900DC79D0"
    keys: "w"
  - name: "down: long lines merge every pair"
    size: 6x6
    populate: "DC24D0DC0400DB2000DB0300DA2000DA0300"
    keys: "s"
  - name: "left: the tiles of the large boards merge"
    size: 9x6
    populate: "BB0000000CC0000000DD0000000EE0000000000000000FF0000000"
    keys: "a"
  - name: "right: the tiles of the large boards merge"
    size: 6x9
    populate: "0000BB0000CC0000DD0000EE0000000000FF000000000000000000"
    keys: "d"
  - name: "up: the tiles of the large boards merge"
    size: 6x9
    populate: "BCDE0FBCDE0F000000000000000000000000000000000000000000"
    keys: "w"
  - name: "down: the tiles of the large boards merge"
    size: 9x6
    populate: "000000000000000000000000000000000000BCDE0F000BCDE0F000"
    keys: "s"
  - name: "left: the tiles of the large boards merge across gaps"
    size: 6x9
    populate: "0000000000000E00E00B00B00F00F00D00D00C00C0000000000000"
    keys: "a"
    weight: 2
  - name: "right: the tiles of the large boards merge across gaps"
    size: 6x9
    populate: "0000000000000E00E00B00B00F00F00D00D00C00C0000000000000"
    keys: "d"
    weight: 2
  - name: "up: the tiles of the large boards merge across gaps"
    size: 9x6
    populate: "00000000000EBFDC0000000000000000000000EBFDC00000000000"
    keys: "w"
    weight: 2
  - name: "down: the tiles of the large boards merge across gaps"
    size: 9x6
    populate: "00000000000EBFDC0000000000000000000000EBFDC00000000000"
    keys: "s"
    weight: 2

  # The score.
  - name: a merge scores its new tile
    size: 4x4
    populate: "1100000000000000"
    keys: "a"
  - name: a higher merge scores more
    size: 4x4
    populate: "0066000000000000"
    keys: "d"
  - name: merges in two lines both score
    size: 4x4
    populate: "2040204000000000"
    keys: "w"
  - name: points add up over moves
    size: 4x4
    populate: "5000400030003000"
    keys: "sss"
  - name: a slide without a merge scores nothing
    size: 4x4
    populate: "0055430000006000"
    keys: "dd"
    hidden: true
  - name: every line scores
    size: 4x4
    populate: "0000000012341234"
    keys: "s"
    hidden: true
  - name: a merge of the higher tiles scores
    size: 4x4
    populate: "7700880000000000"
    keys: "a"
  - name: a merge beside other tiles scores
    size: 4x4
    populate: "4020403070000000"
    keys: "w"

  # Whole games.
  - name: other keys change nothing
    size: 4x4
    populate: "0110002000000000"
    keys: "xz7 a"
  - name: a cancelled quit goes on with the game
    size: 4x4
    populate: "0110002000000000"
    keys: "qnaqnd"
  - name: a game from a random start
    size: 4x4
    keys: "asdwasdwaassddww"
  - name: a longer game from a random start
    size: 4x4
    keys: "sasdwdsaaswddsawsdsawasd"
    hidden: true
  - name: a seeded game
    size: 4x4
    populate: "2130041211000023"
    seed: "1911"
    keys: "dswaawsddaws"
    hidden: true
