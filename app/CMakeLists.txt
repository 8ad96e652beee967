find_package(CLI11 REQUIRED)
find_package(GIF REQUIRED)
find_package(glm REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui stb)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# The system's own glad, because another python3 on the PATH may lack its module.
find_program(GLAD glad HINTS /usr/bin REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad}/src/gl.c)
  execute_process(
    COMMAND ${GLAD} --reproducible --quiet --api gl:core=3.3 --extensions= --out-path ${glad} c
    COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(glad STATIC ${glad}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad}/include)

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
file(GLOB embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/maps/*
  ${PROJECT_SOURCE_DIR}/lessons/*)
foreach(font Inter-Regular.otf Inter-SemiBold.otf DejaVuSansMono.ttf fontawesome-webfont.ttf)
  find_file(FONT_${font} ${font} PATHS /usr/share/fonts
    PATH_SUFFIXES opentype/inter truetype/dejavu truetype/font-awesome REQUIRED)
  list(APPEND embedded ${FONT_${font}})
endforeach()
sightline_embed(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp ${embedded})
sightline_layer(assets)
set_target_properties(sightline_assets PROPERTIES UNITY_BUILD OFF)
target_sources(sightline_assets PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

sightline_layer(document USES sightline_formats sightline-formats sightline_assets Threads::Threads)
sightline_layer(debugger USES sightline_document)
sightline_layer(tools USES sightline_debugger glm::glm)
sightline_layer(render USES sightline_tools PRIVATELY glad GIF::GIF OpenGL::EGL PkgConfig::stb)
sightline_layer(cli USES sightline_render PRIVATELY CLI11::CLI11)
sightline_layer(ui USES sightline_render PRIVATELY PkgConfig::imgui glfw)
sightline_optimise_lightly(-O1 sightline_document sightline_cli sightline_ui)
sightline_optimise_lightly(-O2 sightline_debugger sightline_tools sightline_render)
foreach(layer cli ui)
  target_compile_definitions(sightline_${layer} PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
endforeach()

add_executable(sightline main.cpp)
target_link_libraries(sightline PRIVATE sightline_cli sightline_ui)
sightline_configure(sightline)
