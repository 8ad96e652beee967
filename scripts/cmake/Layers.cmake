# A source whose name ends in a platform's is compiled only for that one. "desktop" is Linux and Windows.
if(EMSCRIPTEN)
  set(sightline_platform web)
  set(sightline_other_platforms "linux|windows|desktop")
elseif(WIN32)
  set(sightline_platform windows)
  set(sightline_other_platforms "linux|web")
else()
  set(sightline_platform linux)
  set(sightline_other_platforms "windows|web")
endif()

function(sightline_sources variable)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  list(FILTER found EXCLUDE REGEX "_(${sightline_other_platforms})(_test)?\\.cpp$")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# The compiler settings of all our own code.
function(sightline_configure target)
  # Most of the time to compile or lint a file goes on its headers, so a folder is taken as one batch.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SIGHTLINE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    # windows.h defines "near", "far" and other everyday words as macros, which must not reach the rest of a batch.
    get_target_property(alone ${target} SOURCES)
    list(FILTER alone INCLUDE REGEX "_windows\\.cpp$")
    set_source_files_properties(${alone} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj /permissive- /Zc:__cplusplus /W3)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    return()
  elseif(MINGW)
    # On Windows, GCC relies on the registers that its own copy of an inline function leaves alone. The linker may keep
    # another file's copy, which uses them.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-ra>)
  endif()
  # Fused multiply-add would round differently from one processor to the next, and break the exact predicates.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough
    $<$<BOOL:${SIGHTLINE_STRICT}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
    target_compile_options(${target} PRIVATE
      --warning-suppression-mappings=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/clang-suppressions.txt)
  endif()
endfunction()

# For code that takes longer to optimise than that saves. `level` is for ordinary builds; sanitized ones take -O0.
function(sightline_optimise_lightly level)
  if(MSVC OR CMAKE_CROSSCOMPILING)
    return()
  elseif(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
    set(level -O0)
  endif()
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  endforeach()
endfunction()

# Makes the library sightline_<folder> from the sources in and beneath a folder. It can include only its own headers
# and those of the layers that it USES, and it does not pass those on: each folder is reached through an include
# directory of its own, so breaking the layering does not compile. That takes symbolic links, so a build on Windows
# goes without the check.
# With PART_OF, its code goes into that library instead, and sightline_<folder> gives only the headers.
# With HEADERS_ONLY, its sources are not compiled at all, and with WITHOUT, not those that match that expression.
function(sightline_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "HEADERS_ONLY" "PART_OF;WITHOUT" "USES;LIBRARIES")
  set(sources "")
  if(NOT layer_HEADERS_ONLY)
    sightline_sources(sources ${folder}/*.cpp)
  endif()
  if(layer_WITHOUT)
    list(FILTER sources EXCLUDE REGEX ${layer_WITHOUT})
  endif()
  string(REPLACE / _ name sightline_${folder})
  set(view ${CMAKE_CURRENT_SOURCE_DIR})
  if(NOT CMAKE_HOST_WIN32)
    set(view ${CMAKE_CURRENT_BINARY_DIR}/views/${name})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${view}/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  endif()
  list(TRANSFORM layer_USES PREPEND sightline_)

  if(NOT layer_PART_OF AND sources)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${view})
    target_link_libraries(${name} PRIVATE sightline_api ${layer_USES} ${layer_LIBRARIES})
    sightline_configure(${name})
    return()
  endif()

  add_library(${name} INTERFACE)
  target_include_directories(${name} INTERFACE ${view})
  if(sources)
    add_library(${name}_code OBJECT ${sources})
    target_link_libraries(${name}_code PRIVATE sightline_api ${name} ${layer_USES} ${layer_LIBRARIES})
    target_sources(${layer_PART_OF} PRIVATE $<TARGET_OBJECTS:${name}_code>)
    sightline_configure(${name}_code)
  endif()
endfunction()
