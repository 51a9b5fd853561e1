#!/bin/sh
# Sends generated requests to a throwaway server, and fails on a 5xx or on a reply
# that /openapi.json does not describe.
#
#	schemathesis.sh HYPHEL SCHEMATHESIS [FLAG...]
set -eu
hyphel=$(realpath "$1") schemathesis=$(realpath "$2")
shift 2
dir=$(mktemp -d)
cd "$dir"
mkdir models
# With no environment, so that it reaches no store or endpoint of the user's.
env -i HOME="$dir" "$hyphel" serve --data data --addr 127.0.0.1:0 --models models >log 2>&1 &
server=$!
trap 'kill $server; wait $server || cat log; rm -rf "$dir"' EXIT
trap 'exit 1' INT TERM
until [ -s data/server.json ]; do kill -0 $server && sleep 0.2 || exit; done

field() { python3 -c "import json, sys; print(json.load(sys.stdin)['$1'])"; }
url=$(field url <data/server.json) token="Authorization: Bearer $(cat data/token)"
post() { curl -fsS -H "$token" -d "$2" "$url/v1/$1"; }

# A generated id names nothing, so some operations are given one that does.
memory=$(post memories '{"content": "Remind me tomorrow to call Ana", "entities": ["person:Ana"]}' | field id)
post conversations/talk/turns '{"turns": [{"role": "user", "content": "I live in Porto."}]}' >/dev/null
for known in memories="$memory" entities=Ana conversations=talk interviews=quick; do
	printf '[[operations]]\ninclude-path-regex = "^/v1/%s/.id"\nexclude-method = "DELETE"\nparameters = { "path.id" = "%s" }\n' "${known%=*}" "${known#*=}"
done >schemathesis.toml

cat >hooks.py <<'END'
import json, schemathesis
schemathesis.serializer("application/zip")(lambda _, value: value if isinstance(value, bytes) else json.dumps(value, default=str).encode())
END
export SCHEMATHESIS_HOOKS=hooks

run() {
	"$schemathesis" run "$url/openapi.json" --header "$token" --phases coverage,fuzzing --warnings off --generation-database none --no-color --suppress-health-check all \
		--checks not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance "$@"
}
# sync would write to a folder that the request names, and events is a websocket.
# Settings go last, since they can turn memory off.
failed=0
run --exclude-operation-id-regex '^(stop|sync|events|putSettings)$' "$@" || failed=1
run --include-operation-id putSettings "$@" || failed=1
exit $failed
