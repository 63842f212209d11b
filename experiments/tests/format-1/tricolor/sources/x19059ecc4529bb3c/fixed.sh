while read request; do echo '{"moves":null}'; done
