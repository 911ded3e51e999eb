include(CMakePackageConfigHelpers)

set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
add_custom_command(
  OUTPUT "${generated}/dejaboard.1.gz" "${generated}/dejaboard" "${generated}/_dejaboard" "${generated}/dejaboard.fish"
  COMMAND dejaboard generate man > dejaboard.1
  COMMAND gzip -9nf dejaboard.1
  COMMAND dejaboard generate bash > dejaboard
  COMMAND dejaboard generate zsh > _dejaboard
  COMMAND dejaboard generate fish > dejaboard.fish
  DEPENDS dejaboard
  WORKING_DIRECTORY "${generated}")
add_custom_target(manual ALL DEPENDS "${generated}/dejaboard.1.gz")

install(TARGETS dejaboard)
install(TARGETS dejaboard_io LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(TARGETS dejaboard_engine EXPORT dejaboard)
install(DIRECTORY include/dejaboard TYPE INCLUDE)
set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/dejaboard")
install(EXPORT dejaboard NAMESPACE dejaboard:: FILE dejaboardConfig.cmake DESTINATION "${package_directory}")
# A program written against a release keeps working with every later one.
write_basic_package_version_file("${generated}/dejaboardConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/dejaboardConfigVersion.cmake" DESTINATION "${package_directory}")

install(FILES "${generated}/dejaboard.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${generated}/dejaboard" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${generated}/_dejaboard" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES "${generated}/dejaboard.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
install(FILES src/query/motifs.txt DESTINATION "${CMAKE_INSTALL_DATADIR}/dejaboard")
install(FILES deploy/dejaboard.service DESTINATION lib/systemd/system)
install(FILES deploy/nginx.conf DESTINATION "${CMAKE_INSTALL_DATADIR}/dejaboard")
install(FILES README.md CHANGELOG.md NOTICE.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Dejaboard project")
set(CPACK_PACKAGE_DESCRIPTION
    "Searches chess.com and Lichess accounts and PGN files by a few remembered\nsquares, in a web app or on the command line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
include(CPack)
