# The compiler settings of all our own code.
function(sightline_configure target)
  # Most of the time to compile or lint a file goes on its headers, so files are taken in batches.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SIGHTLINE_UNITY} UNITY_BUILD_BATCH_SIZE 12)
  # Fused multiply-add would round differently from one processor to the next, and break the exact predicates.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough
    $<$<BOOL:${SIGHTLINE_STRICT}>:-Werror>)
endfunction()

# Makes the library sightline_<folder> from a folder's sources. It can include only its own headers and those of what
# it USES: each folder is reached through an include directory of its own, so breaking the layering does not compile.
function(sightline_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PRIVATELY")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(view ${CMAKE_CURRENT_BINARY_DIR}/views/${folder})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)

  add_library(sightline_${folder} STATIC ${sources})
  target_include_directories(sightline_${folder} PUBLIC ${view})
  target_link_libraries(sightline_${folder} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATELY})
  sightline_configure(sightline_${folder})
endfunction()
