find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)

add_library(sightline_api INTERFACE)
target_include_directories(sightline_api INTERFACE include)
target_compile_features(sightline_api INTERFACE cxx_std_20)
target_link_libraries(sightline_api INTERFACE tl::expected)

sightline_layer(geometry USES sightline_api Threads::Threads)
sightline_layer(surface USES sightline_geometry)
sightline_layer(graph USES sightline_surface)
sightline_layer(search USES sightline_graph)
sightline_layer(agents USES sightline_search)

if(SIGHTLINE_BUILD_APP)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(tinyobjloader REQUIRED)
  find_package(TinyGLTF REQUIRED)
  find_package(glm REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(zstd REQUIRED)
  find_library(RECAST Recast REQUIRED)
  sightline_layer(formats
    USES sightline_agents fmt::fmt nlohmann_json::nlohmann_json
    PRIVATELY tinyobjloader::tinyobjloader_double TinyGLTF::TinyGLTF glm::glm ${RECAST}
              pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
endif()
