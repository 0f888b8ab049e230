load helpers

setup() { prepare; }

@test "uploads the build" {
  run -0 upload prod
}
