# Debian has no builds of our libraries for Windows or the browser. So a port compiles them from Debian's source
# packages, which scripts/ports/sources unpacks, and gives them the names that their CMake packages would.
# Only the parts that Sightline calls are compiled.
set(port_sources ${PROJECT_SOURCE_DIR}/build-sources)
if(NOT EXISTS ${port_sources}/include)
  message(FATAL_ERROR "Run scripts/ports/sources first.")
endif()
set(port_headers ${port_sources}/include)
include_directories(SYSTEM ${port_headers})
foreach(headers SIGHTLINE_ASIO SIGHTLINE_FAST_FLOAT SIGHTLINE_UTF8CPP)
  set(${headers} ${port_headers} CACHE PATH "")
endforeach()
set(port_generated ${PROJECT_BINARY_DIR}/libraries)

# Before GCC 12.3, std::filesystem::path on Windows gives UTF-8 but takes Latin-1, which garbles any name beyond ASCII
# (GCC's bug 95048). Debian 12 has 12.2, so a corrected copy of that header goes first.
if(MINGW)
  find_file(PORT_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
  file(READ ${PORT_PATH_HEADER} header)
  string(REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
    "struct _UCvt : std::codecvt_utf8_utf16<wchar_t>" header "${header}")
  file(CONFIGURE OUTPUT ${port_generated}/corrected/bits/fs_path.h CONTENT "@header@" @ONLY)
  include_directories(SYSTEM ${port_generated}/corrected)
endif()

# Makes `target` from the FILES in the source package FROM, and lets find_package(`package`) succeed.
function(port_library package target)
  cmake_parse_arguments(PARSE_ARGV 2 port "" "FROM;WITHOUT" "FILES;INCLUDES;DEFINES;USES")
  string(MAKE_C_IDENTIFIER port_${target} name)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake)
  set(folder ${port_sources}/${port_FROM})
  # Without its source, a library can still be compiled against.
  if(NOT port_FILES OR NOT EXISTS ${folder})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    return()
  endif()
  list(TRANSFORM port_FILES PREPEND ${folder}/ REGEX "^[^/]")
  list(TRANSFORM port_INCLUDES PREPEND ${folder}/ REGEX "^[^/]")
  file(GLOB files ${port_FILES})
  if(port_WITHOUT)
    list(FILTER files EXCLUDE REGEX ${port_WITHOUT})
  endif()
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${files})
  add_library(${target} ALIAS ${name})
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17)
  target_include_directories(${name} SYSTEM PUBLIC ${port_INCLUDES})
  target_compile_definitions(${name} PUBLIC ${port_DEFINES})
  target_compile_options(${name} PRIVATE -w -ffp-contract=off)
  target_link_libraries(${name} PUBLIC ${port_USES})
endfunction()

# A source file for a library that is all in its headers until a macro asks for the rest.
function(port_implementation name macros)
  list(TRANSFORM macros PREPEND "#define ")
  list(TRANSFORM ARGN REPLACE "(.+)" "#include <\\1>" OUTPUT_VARIABLE includes)
  list(JOIN macros "\n" macros)
  list(JOIN includes "\n" includes)
  file(CONFIGURE OUTPUT ${port_generated}/${name} CONTENT "${macros}\n${includes}\n")
endfunction()

port_library(tl-expected tl::expected)
port_library(nlohmann_json nlohmann_json::nlohmann_json)
port_library(glm glm::glm)
port_library(CLI11 CLI11::CLI11)
if(EMSCRIPTEN)
  port_library(Threads Threads::Threads)
endif()

set(clipper ${port_sources}/libpolyclipping/cpp/clipper.cpp)
if(EMSCRIPTEN)
  # gcc_sort.hpp says why.
  file(READ ${clipper} source)
  string(REPLACE "std::sort(" "sortAsGcc(" source "#include \"${CMAKE_CURRENT_LIST_DIR}/gcc_sort.hpp\"\n${source}")
  file(CONFIGURE OUTPUT ${port_generated}/clipper.cpp CONTENT "@source@" @ONLY)
  set(clipper ${port_generated}/clipper.cpp ${CMAKE_CURRENT_LIST_DIR}/gcc_sort.cpp)
  execute_process(COMMAND g++ -dumpversion OUTPUT_VARIABLE gcc OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(GLOB gcc_library /usr/include/c++/${gcc} /usr/include/*-linux-gnu/c++/${gcc})
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/gcc_sort.cpp PROPERTIES COMPILE_OPTIONS "-nostdinc++;-std=c++11"
    INCLUDE_DIRECTORIES "${gcc_library}")
endif()
port_library(polyclipping SightlineNeeds::Clipper FROM libpolyclipping FILES ${clipper} INCLUDES cpp)
port_library(fmt fmt::fmt FROM fmtlib FILES src/format.cc INCLUDES include)
port_library(tinyobjloader tinyobjloader::tinyobjloader_double FROM tinyobjloader FILES tiny_obj_loader.cc INCLUDES .
  DEFINES TINYOBJLOADER_USE_DOUBLE)
port_library(pugixml pugixml::pugixml FROM pugixml FILES src/pugixml.cpp INCLUDES src)
port_library(meshoptimizer meshoptimizer::meshoptimizer FROM meshoptimizer
  FILES src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp INCLUDES src)
port_library(ZLIB ZLIB::ZLIB FROM zlib FILES *.c WITHOUT "/gz[a-z]*\\.c$" INCLUDES .)
port_library(zstd zstd::libzstd_shared FROM libzstd FILES lib/common/*.c lib/decompress/*.c INCLUDES lib
  DEFINES ZSTD_DISABLE_ASM)
port_library(GIF GIF::GIF FROM giflib INCLUDES .
  FILES egif_lib.c gifalloc.c gif_err.c gif_hash.c openbsd-reallocarray.c quantize.c)

port_implementation(stb.c
  "STB_IMAGE_IMPLEMENTATION;STB_IMAGE_WRITE_IMPLEMENTATION;STB_RECT_PACK_IMPLEMENTATION;STB_TRUETYPE_IMPLEMENTATION"
  stb_image.h stb_image_write.h stb_rect_pack.h stb_truetype.h)
port_library(stb PkgConfig::stb FROM include/stb FILES ${port_generated}/stb.c INCLUDES .)
port_library(TinyGLTF TinyGLTF::TinyGLTF FROM tinygltf FILES tiny_gltf.cpp INCLUDES . USES PkgConfig::stb)

file(READ /usr/include/draco/draco_features.h features)
string(REPLACE "#define DRACO_TRANSCODER_SUPPORTED" "" features "${features}")
file(CONFIGURE OUTPUT ${port_generated}/draco/draco_features.h CONTENT "${features}")
set(draco attributes compression compression/attributes compression/bit_coders compression/entropy compression/mesh
  compression/point_cloud compression/point_cloud/algorithms core mesh metadata point_cloud)
list(TRANSFORM draco REPLACE "(.+)" "src/draco/\\1/*.cc")
port_library(draco draco::draco FROM draco FILES ${draco} INCLUDES src ${port_generated}
  WITHOUT "/[a-z_]*(_test|encod|_builder|cleanup|equivalent|stripifier|splitter|mesh_utils|timer)[a-z_]*\\.cc$")
if(TARGET port_draco__draco)
  set_target_properties(port_draco__draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

file(COPY /usr/include/fribidi/fribidi-config.h DESTINATION ${port_generated}/fribidi)
port_library(fribidi PkgConfig::fribidi FROM fribidi FILES lib/*.c INCLUDES lib ${port_generated}/fribidi
  DEFINES FRIBIDI_LIB_STATIC)
if(TARGET port_PkgConfig__fribidi)
  target_compile_definitions(port_PkgConfig__fribidi PRIVATE HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS)
endif()

set(imgui imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
  backends/imgui_impl_opengl3.cpp)
if(WIN32)
  port_library(glfw3 glfw FROM glfw3 FILES src/*.c WITHOUT "/(cocoa|glx|linux|null|posix|wl|x11|xkb)_[a-z]*\\.c$"
    INCLUDES include DEFINES _GLFW_WIN32 USES gdi32)
  list(APPEND imgui backends/imgui_impl_glfw.cpp)
  set(imgui_uses glfw imm32)
else()
  # Emscripten has GLFW's header, whose key codes the editor uses.
  port_library(glfw3 glfw)
  set(imgui_defines IMGUI_IMPL_OPENGL_ES3)
  port_library(minizip minizip FROM zlib/contrib/minizip FILES ioapi.c unzip.c zip.c INCLUDES .
    DEFINES NOCRYPT NOUNCRYPT USES ZLIB::ZLIB)
endif()
# As in Debian's build, it shares the one copy of stb.
port_library(imgui PkgConfig::imgui FROM imgui FILES ${imgui} INCLUDES . misc/cpp USES PkgConfig::stb ${imgui_uses}
  DEFINES ${imgui_defines} IMGUI_DISABLE_STB_RECT_PACK_IMPLEMENTATION IMGUI_DISABLE_STB_TRUETYPE_IMPLEMENTATION
  "IMGUI_STB_RECT_PACK_FILENAME=<stb_rect_pack.h>" "IMGUI_STB_TRUETYPE_FILENAME=<stb_truetype.h>")

port_library(GTest GTest::gmock FROM googletest FILES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc
  INCLUDES googletest googletest/include googlemock googlemock/include)
port_library(GTest GTest::gmock_main FROM googletest FILES googlemock/src/gmock_main.cc USES GTest::gmock)
