DEPTH=3
export TARGET=out
dig() {
  local spot=1
  DEPTH=$((DEPTH + spot))
  found=${ survey; }
  echo "$TARGET ${DEPTH} ${| survey; }"
}
