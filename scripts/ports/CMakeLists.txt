# How each port is linked, and what goes into its package.
if(NOT SIGHTLINE_BUILD_APP)
  return()
endif()
set(root ${PROJECT_SOURCE_DIR})

if(WIN32)
  enable_language(RC)
  set(icons "")
  foreach(size 16 24 32 48 64 256)
    add_custom_command(OUTPUT icon-${size}.png DEPENDS ${root}/assets/icons/sightline.svg
      COMMAND rsvg-convert --width ${size} --height ${size} --output icon-${size}.png
        ${root}/assets/icons/sightline.svg)
    list(APPEND icons icon-${size}.png)
  endforeach()
  add_custom_command(OUTPUT sightline.ico DEPENDS ${icons} COMMAND icotool --create --output sightline.ico ${icons})
  configure_file(sightline.rc.in sightline.rc)
  add_library(resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/sightline.rc)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/sightline.rc PROPERTIES
    OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/sightline.ico;${CMAKE_CURRENT_SOURCE_DIR}/sightline.manifest")
  foreach(program sightline sightline-editor)
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:resources>)
  endforeach()

  install(TARGETS sightline sightline-editor sightline-c RUNTIME DESTINATION . ARCHIVE DESTINATION lib)
  # MinGW's own import library is not in the form that Microsoft's linker expects.
  install(FILES ${PROJECT_BINARY_DIR}/engine/sightline-c.def DESTINATION lib)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}/lib\"
    COMMAND llvm-dlltool-22 -m i386:x86-64 -D sightline-c.dll -d sightline-c.def -l sightline-c.lib)")
  install(DIRECTORY ${root}/engine/include/ DESTINATION include FILES_MATCHING PATTERN *.h)
  install(FILES ${root}/engine/bindings/csharp/Sightline.cs DESTINATION csharp)
  install(DIRECTORY ${root}/docs ${root}/maps ${root}/assets/lessons ${root}/engine/examples DESTINATION .)
  install(DIRECTORY ${root}/assets/tiles/ DESTINATION maps)
  install(FILES ${root}/README.md DESTINATION .)
  set(runtime mingw-w64-common gcc-mingw-w64-base libasio-dev libcli11-dev python3-glad)
  set(compiled glfw3)
else()
  # The code is optimised as it is compiled. A higher level here would run Binaryen over it, and conda-forge pairs
  # Emscripten with one that is too old.
  set(web_link -O1 -Wno-version-check -lembind -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sMAXIMUM_MEMORY=4GB
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sDYNAMIC_EXECUTION=0)
  target_link_options(sightline PRIVATE ${web_link} -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain)
  foreach(tests engine-tests port-tests sightline-node)
    if(TARGET ${tests})
      target_link_options(${tests} PRIVATE ${web_link} -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
    endif()
  endforeach()

  set(runtime g++)
  file(GLOB scripts CONFIGURE_DEPENDS ${root}/app/web/*.js ${root}/app/web/*.css)
  install(FILES ${scripts} $<TARGET_FILE:sightline> $<TARGET_FILE_DIR:sightline>/sightline.wasm
    ${root}/assets/icons/sightline.svg DESTINATION app)
  install(FILES ${root}/app/web/index.html DESTINATION .)
  install(FILES ${EMSCRIPTEN_ROOT_PATH}/LICENSE DESTINATION third-party RENAME emscripten.txt)
  install(FILES ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT DESTINATION third-party RENAME musl.txt)
  install(FILES ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT DESTINATION third-party RENAME libcxx.txt)
endif()

# Code and fonts that end up inside our files must travel with their licences.
install(FILES ${root}/LICENSE DESTINATION . RENAME LICENSE.txt)
install(FILES ${root}/THIRD-PARTY.md DESTINATION .)
foreach(package ${compiled} draco fmtlib fribidi giflib imgui libpolyclipping libzstd meshoptimizer pugixml tinygltf
        tinyobjloader zlib)
  install(FILES ${port_sources}/${package}/debian/copyright DESTINATION third-party RENAME ${package}.txt)
endforeach()
foreach(package ${runtime} libexpected-dev libfast-float-dev libglm-dev libstb-dev libutfcpp-dev nlohmann-json3-dev
        fonts-inter fonts-font-awesome fonts-dejavu-core)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION third-party RENAME ${package}.txt)
endforeach()
# FriBidi's licence, the LGPL, asks that its source go with a program that has it built in.
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY \"${port_sources}\"
  COMMAND \"${CMAKE_COMMAND}\" -E tar cJf \"\${CMAKE_INSTALL_PREFIX}/third-party/fribidi-source.tar.xz\"
  fribidi/COPYING fribidi/lib)")
