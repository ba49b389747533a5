extern "C" [[gnu::visibility("default")]] const unsigned* adanet_plugin() {
  static const unsigned version = 999;
  return &version;
}
