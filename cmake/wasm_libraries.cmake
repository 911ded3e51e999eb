# The core's libraries for WebAssembly, under the names that dependencies.cmake gives them. They are compiled from
# the sources that scripts/site puts in DEJABOARD_LIBRARY_SOURCES.
set(from "${DEJABOARD_LIBRARY_SOURCES}")
if(NOT IS_DIRECTORY "${from}")
  message(FATAL_ERROR "Build for WebAssembly with scripts/site, which fetches the libraries' sources")
endif()

# source_library(NAME ALIAS [SOURCES globs] [INCLUDES folders] [PRIVATE_INCLUDES folders] [DEFINES names] [APART])
# Its files are compiled as one, which is much quicker, unless they must stay APART.
function(source_library name alias)
  cmake_parse_arguments(PARSE_ARGV 2 library "APART" "" "SOURCES;INCLUDES;PRIVATE_INCLUDES;DEFINES")
  foreach(paths IN ITEMS library_SOURCES library_INCLUDES library_PRIVATE_INCLUDES)
    list(TRANSFORM ${paths} PREPEND "${from}/")
  endforeach()
  file(GLOB sources ${library_SOURCES})
  add_library(${name} STATIC ${sources})
  add_library(${alias} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${library_INCLUDES} PRIVATE ${library_PRIVATE_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${library_DEFINES})
  target_compile_options(${name} PRIVATE -w -O2)
  if(library_APART)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  endif()
endfunction()

# These need only their headers, which are the system's.
add_library(system_headers INTERFACE)
target_include_directories(system_headers SYSTEM INTERFACE "${from}/include")
target_compile_definitions(system_headers INTERFACE FMT_HEADER_ONLY XXH_INLINE_ALL)
foreach(alias cereal::cereal fmt::fmt nlohmann_json::nlohmann_json PkgConfig::hwy PkgConfig::xxhash)
  add_library(${alias} ALIAS system_headers)
endforeach()

source_library(csv csv::csv SOURCES libcsv/libcsv.c INCLUDES libcsv)
set(CSV_LIBRARY csv::csv)
source_library(simdjson simdjson::simdjson SOURCES simdjson/singleheader/simdjson.cpp INCLUDES simdjson/singleheader)
source_library(utf8proc PkgConfig::utf8proc SOURCES utf8proc/utf8proc.c INCLUDES utf8proc)
source_library(uchardet PkgConfig::uchardet SOURCES uchardet/src/*.cpp uchardet/src/LangModels/*.cpp INCLUDES uchardet/src APART)
source_library(zlib ZLIB::ZLIB SOURCES zlib/adler32.c zlib/crc32.c zlib/inf[ftl]*.c zlib/zutil.c INCLUDES zlib APART)
source_library(zstd PkgConfig::zstd SOURCES libzstd/lib/common/*.c libzstd/lib/*compress/*.c INCLUDES libzstd/lib
               DEFINES ZSTD_DISABLE_ASM ZSTD_TRACE=0 ZSTD_NO_INLINE XXH_NAMESPACE=ZSTD_ APART)

# libarchive, with only the readers of zip, tar, bzip2 and xz. Its own configuration takes minutes under Emscripten.
source_library(bzip2 bzip2::bzip2 SOURCES bzip2/bzlib.c bzip2/blocksort.c bzip2/*compress.c bzip2/huffman.c bzip2/*table.c
               INCLUDES bzip2 APART)
set(lzma_files
    common/common common/block_decoder common/block_header_decoder common/block_util common/alone_decoder
    common/filter_common common/filter_decoder common/filter_flags_decoder common/index_hash common/stream_decoder
    common/stream_flags_common common/stream_flags_decoder common/vli_decoder common/vli_size check/check check/crc32_small
    check/crc64_small check/sha256 lz/lz_decoder lzma/lzma_decoder lzma/lzma2_decoder)
list(TRANSFORM lzma_files REPLACE ".+" "xz-utils/src/liblzma/\\0.c")
set(lzma_folders common check lz lzma rangecoder simple delta ../common)
list(TRANSFORM lzma_folders PREPEND xz-utils/src/liblzma/)
source_library(lzma lzma::lzma SOURCES ${lzma_files} INCLUDES xz-utils/src/liblzma/api PRIVATE_INCLUDES ${lzma_folders}
               DEFINES HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H HAVE_STRING_H HAVE_LIMITS_H HAVE_SMALL HAVE_DECODERS
                       HAVE_DECODER_LZMA1 HAVE_DECODER_LZMA2 HAVE_CHECK_CRC32 HAVE_CHECK_CRC64 HAVE_CHECK_SHA256 APART)
set(archive_files
    acl check_magic cryptor entry entry_sparse entry_xattr hmac ppmd8 rb read read_add_passphrase read_support_filter_bzip2
    read_support_filter_xz read_support_format_empty read_support_format_raw read_support_format_tar read_support_format_zip
    string string_sprintf time util virtual)
list(TRANSFORM archive_files REPLACE ".+" "libarchive/libarchive/archive_\\0.c")
source_library(archive PkgConfig::archive SOURCES ${archive_files} INCLUDES libarchive/libarchive
               DEFINES "PLATFORM_CONFIG_H=\"${CMAKE_CURRENT_LIST_DIR}/libarchive_config.h\"" APART)
target_link_libraries(archive PRIVATE bzip2 lzma zlib)

# ZXing, with only the reader of QR codes.
block()
  foreach(format 1D AZTEC DATAMATRIX MAXICODE PDF417)
    set(ZXING_ENABLE_${format} OFF CACHE BOOL "")
  endforeach()
  set(CMAKE_UNITY_BUILD OFF)
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
  add_subdirectory("${from}/zxing/core" zxing EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(ZXing PRIVATE -w -Oz)
endblock()
