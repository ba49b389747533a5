# `cpack` in the build folder makes a Debian package. It needs dpkg-dev and file, which find the libraries it depends on.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The adanet developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
