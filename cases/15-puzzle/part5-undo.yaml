# yaml-language-server: $schema=../cases.schema.json
# Undo. Under half of the cases go back to the first board, or go back twice, so that a mistake in either leaves most of the part.
part: 5
cases:
  - name: takes back a move left
    populate: "5AB109D4EFC36287"
    keys: "sau"
  - name: takes back a move right
    populate: "308AE946152FC7BD"
    keys: "wdu"
  - name: takes back a move up
    populate: "F901EB732865C4DA"
    keys: "awu"
  - name: takes back a move down
    populate: "BE7C28596A4DF103"
    keys: "dsu"
  - name: takes back the first move
    populate: "0F413E895A2BC7D6"
    keys: "au"
    weight: 2
  - name: a second undo changes nothing
    populate: "E45FDA019C78236B"
    keys: "wawuu"
    weight: 3
  - name: does nothing with no history, and still works after a move
    populate: "81FA9DB3C0E64257"
    keys: "uudu"
    weight: 2
  - name: skips a move that changed nothing
    populate: "FA9C80E713B4625D"
    keys: "ssu"
    weight: 2
  - name: skips several blocked moves
    populate: "C9073BE8D1FA5264"
    keys: "waaau"
    hidden: true
  - name: skips keys that are not moves
    populate: "1E874230A5CF96DB"
    keys: "sdxqnu"
  - name: play goes on after it
    populate: "7025A1938F46DCEB"
    keys: "dwuwu"
