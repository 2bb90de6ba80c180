#!/bin/sh
# The HTTP API from a shell.
#
#   hexwar serve &
#   sh curl_walkthrough.sh http://127.0.0.1:8000
set -eu
api="${1:-http://127.0.0.1:8000}/v1"
send() { curl --silent --show-error --fail-with-body "$@" && echo; }
field() { sed -E "s/.*\"$1\":\"?([0-9a-z]+).*/\1/"; }  # a real client would parse the JSON

echo "# The bots and scenarios on offer"
send "$api"

echo "# You keep the game: where does the red lancer move, and why?"
send "$api/decide" --data '{
  "bot": "tactician",
  "explain": true,
  "position": {
    "scenario": "duel",
    "phase": "movement",
    "decision": {"unit": "red-lancer-1"},
    "units": [
      {"name": "red-lancer-1", "at": [2, 5], "abilities": {"left_stride": {"charges": 1}, "laser": {"charges": 2}}},
      {"name": "blue-lancer-1", "at": [8, 5], "facing": "W"}
    ]
  }
}'

echo "# All of its allocation at once"
send "$api/plan" --data '{
  "position": {
    "scenario": "duel",
    "units": [{"name": "red-lancer-1", "at": [2, 5]}, {"name": "blue-lancer-1", "at": [8, 5]}]
  }
}'

echo "# We referee, and you roll the dice. The battle asks for the first initiative roll."
state=$(send "$api/battles" --data '{"scenario": "duel", "players": [null, "tactician"], "dice": "external"}')
battle="$api/battles/$(echo "$state" | field battle)"
echo "$state"

echo "# Red rolls 3 and blue rolls 11, so red allocates first"
for total in 3 11; do
  state=$(send "$battle/rolls" --data "{\"revision\": $(echo "$state" | field revision), \"total\": $total}")
done
echo "$state"

echo "# An action"
action="{\"revision\": $(echo "$state" | field revision),
  \"action\": {\"kind\": \"allocation\", \"unit\": \"red-lancer-1\", \"ability\": \"radar\", \"charges\": 1}}"
send "$battle/actions" --data "$action"

echo "# The same request again is stale, and changes nothing"
curl --silent "$battle/actions" --data "$action" && echo

echo "# Done"
send --request DELETE "$battle"
