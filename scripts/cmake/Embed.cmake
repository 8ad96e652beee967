# Run as a script, this writes the source file `output`, which defines sightline::asset() over the `files`.
if(CMAKE_SCRIPT_MODE_FILE)
  set(arrays "")
  set(cases "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER "asset_${name}" array)
    # MSVC limits the length of a string, but not of an array.
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f].)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}0};\n")
    string(APPEND cases "    if (fileName == \"${name}\") {\n"
      "        return {reinterpret_cast<const char*>(${array}), sizeof ${array} - 1};\n    }\n")
  endforeach()
  file(WRITE ${output} "#include \"embedded/assets.hpp\"\n${arrays}"
    "std::string_view sightline::asset(std::string_view fileName) {\n${cases}    return {};\n}\n")
  return()
endif()

function(sightline_embed output)
  add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Doutput=${output} "-Dfiles=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
endfunction()
