# yaml-language-server: $schema=../cases.schema.json
# The four moves, and their points.
part: 2
cases:
  # Between them, these boards hold every pattern that a line of four cells can have, in each direction.
  - name: "left: lone tiles slide to the wall"
    size: 4x4
    populate: "1000020000300004"
    keys: "a"
  - name: "right: lone tiles slide to the wall"
    size: 4x4
    populate: "0001002003004000"
    keys: "d"
  - name: "up: lone tiles slide to the wall"
    size: 4x4
    populate: "1000020000300004"
    keys: "w"
  - name: "down: lone tiles slide to the wall"
    size: 4x4
    populate: "0004003002001000"
    keys: "s"
  - name: "left: two different tiles keep their order"
    size: 4x4
    populate: "1020200303400201"
    keys: "a"
  - name: "right: two different tiles keep their order"
    size: 4x4
    populate: "0201300204301020"
    keys: "d"
  - name: "up: two different tiles keep their order"
    size: 4x4
    populate: "1200003220400301"
    keys: "w"
  - name: "down: two different tiles keep their order"
    size: 4x4
    populate: "0301204000321200"
    keys: "s"
  - name: "left: neighbours merge"
    size: 4x4
    populate: "1100022000330012"
    keys: "a"
  - name: "right: neighbours merge"
    size: 4x4
    populate: "0011022033002100"
    keys: "d"
  - name: "up: neighbours merge"
    size: 4x4
    populate: "1000120002310032"
    keys: "w"
  - name: "down: neighbours merge"
    size: 4x4
    populate: "0032023112001000"
    keys: "s"
  - name: "left: equal tiles merge across a gap"
    size: 4x4
    populate: "1010200203031200"
    keys: "a"
  - name: "right: equal tiles merge across a gap"
    size: 4x4
    populate: "0101200230300021"
    keys: "d"
  - name: "up: equal tiles merge across a gap"
    size: 4x4
    populate: "1201003210000230"
    keys: "w"
  - name: "down: equal tiles merge across a gap"
    size: 4x4
    populate: "0230100000321201"
    keys: "s"
  - name: "left: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "1110220230330444"
    keys: "a"
  - name: "right: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "0111202233034440"
    keys: "d"
  - name: "up: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "1230120410340234"
    keys: "w"
  - name: "down: of three equal tiles the pair at the wall merges"
    size: 4x4
    populate: "0234103412041230"
    keys: "s"
  - name: "left: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "1120220330340445"
    keys: "a"
  - name: "right: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "0211302243035440"
    keys: "d"
  - name: "up: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "1230120420340345"
    keys: "w"
  - name: "down: a new tile does not merge with the one behind it"
    size: 4x4
    populate: "0345203412041230"
    keys: "s"
  - name: "left: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "2110320240330544"
    keys: "a"
  - name: "right: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "0112202333044450"
    keys: "d"
  - name: "up: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "2340120510340234"
    keys: "w"
  - name: "down: a new tile does not merge with the one ahead of it"
    size: 4x4
    populate: "0234103412052340"
    keys: "s"
  - name: "left: a different tile keeps equal ones apart"
    size: 4x4
    populate: "1210230230430454"
    keys: "a"
  - name: "right: a different tile keeps equal ones apart"
    size: 4x4
    populate: "0121203234034540"
    keys: "d"
  - name: "up: a different tile keeps equal ones apart"
    size: 4x4
    populate: "1230230410450234"
    keys: "w"
  - name: "down: a different tile keeps equal ones apart"
    size: 4x4
    populate: "0234104523041230"
    keys: "s"
  - name: "left: three different tiles close up"
    size: 4x4
    populate: "1230230430450456"
    keys: "a"
  - name: "right: three different tiles close up"
    size: 4x4
    populate: "0321403254036540"
    keys: "d"
  - name: "up: three different tiles close up"
    size: 4x4
    populate: "1230230430450456"
    keys: "w"
  - name: "down: three different tiles close up"
    size: 4x4
    populate: "0456304523041230"
    keys: "s"
  - name: "left: both pairs of a full line merge"
    size: 4x4
    populate: "1111112233222112"
    keys: "a"
  - name: "right: both pairs of a full line merge"
    size: 4x4
    populate: "1111221122332112"
    keys: "d"
  - name: "up: both pairs of a full line merge"
    size: 4x4
    populate: "1132113112211222"
    keys: "w"
  - name: "down: both pairs of a full line merge"
    size: 4x4
    populate: "1222122111311132"
    keys: "s"
  - name: "left: a full line with three equal tiles"
    size: 4x4
    populate: "1112322233434544"
    keys: "a"
  - name: "right: a full line with three equal tiles"
    size: 4x4
    populate: "2111222334334454"
    keys: "d"
  - name: "up: a full line with three equal tiles"
    size: 4x4
    populate: "1334123512442234"
    keys: "w"
  - name: "down: a full line with three equal tiles"
    size: 4x4
    populate: "2234124412351334"
    keys: "s"
  - name: "left: a full line with one pair"
    size: 4x4
    populate: "1123322454332113"
    keys: "a"
  - name: "right: a full line with one pair"
    size: 4x4
    populate: "3211422333453112"
    keys: "d"
  - name: "up: a full line with one pair"
    size: 4x4
    populate: "1352124122313433"
    keys: "w"
  - name: "down: a full line with one pair"
    size: 4x4
    populate: "3433223112411352"
    keys: "s"
  - name: "left: full lines that alternate stay still"
    size: 4x4
    populate: "1212232412320001"
    keys: "a"
  - name: "right: full lines that alternate stay still"
    size: 4x4
    populate: "2121423223211000"
    keys: "d"
  - name: "up: full lines that alternate stay still"
    size: 4x4
    populate: "1210232012302421"
    keys: "w"
  - name: "down: full lines that alternate stay still"
    size: 4x4
    populate: "2421123023201210"
    keys: "s"
  - name: "left: full lines of different tiles stay still"
    size: 4x4
    populate: "1231123400000010"
    keys: "a"
  - name: "right: full lines of different tiles stay still"
    size: 4x4
    populate: "1321432100000100"
    keys: "d"
  - name: "up: full lines of different tiles stay still"
    size: 4x4
    populate: "1100220033011400"
    keys: "w"
  - name: "down: full lines of different tiles stay still"
    size: 4x4
    populate: "1400330122001100"
    keys: "s"

  # Every value. The 1024 tiles are made by merging, so that no case here needs a letter in its populate string.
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
    populate: "3400500000004340"
    keys: "ad"
    weight: 2
  - name: "left: a move that only merges adds a tile"
    size: 4x4
    populate: "0000344050000000"
    keys: "a"
    weight: 2
  - name: "left: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0300400056003000"
    keys: "a"
    hidden: true
  - name: "right: a blocked move adds no tile"
    size: 4x4
    populate: "0043000500000434"
    keys: "da"
    weight: 2
  - name: "right: a move that only merges adds a tile"
    size: 4x4
    populate: "0000044300050000"
    keys: "d"
    weight: 2
  - name: "right: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0030000400650003"
    keys: "d"
    hidden: true
  - name: "up: a blocked move adds no tile"
    size: 4x4
    populate: "3504400300040000"
    keys: "ws"
    weight: 2
  - name: "up: a move that only merges adds a tile"
    size: 4x4
    populate: "0350040004000000"
    keys: "w"
    weight: 2
  - name: "up: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0453306000000000"
    keys: "w"
    hidden: true
  - name: "down: a blocked move adds no tile"
    size: 4x4
    populate: "0000000440033504"
    keys: "sw"
    weight: 2
  - name: "down: a move that only merges adds a tile"
    size: 4x4
    populate: "0000040004000350"
    keys: "s"
    weight: 2
  - name: "down: a change in the first line alone adds a tile"
    size: 4x4
    populate: "0000000030600453"
    keys: "s"
    hidden: true
  - name: a blocked move on a full board changes nothing
    size: 4x4
    populate: "5667787856567878"
    keys: "wa"

  # Other sizes.
  - name: "left: a 3x3 board"
    size: 3x3
    populate: "011102223"
    keys: "a"
  - name: "right: a 3x4 board"
    size: 3x4
    populate: "110201322000"
    keys: "d"
  - name: "up: a 4x3 board"
    size: 4x3
    populate: "012010201230"
    keys: "w"
  - name: "down: a 4x4 board"
    size: 4x4
    populate: "0000123010200120"
    keys: "s"
  - name: "left: a 4x5 board"
    size: 4x5
    populate: "01101020223000000000"
    keys: "a"
  - name: "right: a 5x4 board"
    size: 5x4
    populate: "00110002010032200000"
    keys: "d"
  - name: "up: a 5x5 board"
    size: 5x5
    populate: "0120010200123000000000000"
    keys: "w"
  - name: "down: a 5x7 board"
    size: 5x7
    populate: "00000000000000000000123001020001200"
    keys: "s"
  - name: "left: a 7x5 board"
    size: 7x5
    populate: "01100001020000223000000000000000000"
    keys: "a"
  - name: "right: a 6x6 board"
    size: 6x6
    populate: "000110000201000322000000000000000000"
    keys: "d"
  - name: "up: a 6x9 board"
    size: 6x9
    populate: "012000102000123000000000000000000000000000000000000000"
    keys: "w"
  - name: "down: a 9x6 board"
    size: 9x6
    populate: "000000000000000000000000000123000000102000000012000000"
    keys: "s"
  - name: "left: long lines merge every pair"
    size: 6x6
    populate: "111111223344050505606077000001000000"
    keys: "a"
  - name: "right: long lines merge every pair"
    size: 6x6
    populate: "111111443322505050770606100000000000"
    keys: "d"
  - name: "up: long lines merge every pair"
    size: 6x6
    populate: "120600125000130600135000140700145710"
    keys: "w"
  - name: "down: long lines merge every pair"
    size: 6x6
    populate: "145710140700135000130600125000120600"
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
    keys: "xA1 \u001b\na"
  - name: a cancelled quit goes on with the game
    size: 4x4
    populate: "0110002000000000"
    keys: "qnqaqYd"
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
