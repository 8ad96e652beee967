# What Sightline::Formats links to. The build and the installed package both include this.
find_package(fmt REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
if(NOT TARGET SightlineNeeds::Recast)
  find_library(SIGHTLINE_RECAST Recast REQUIRED)
  add_library(SightlineNeeds::Recast UNKNOWN IMPORTED GLOBAL)
  set_target_properties(SightlineNeeds::Recast PROPERTIES IMPORTED_LOCATION ${SIGHTLINE_RECAST})
endif()
set(sightline_formats_libraries fmt::fmt tinyobjloader::tinyobjloader_double TinyGLTF::TinyGLTF pugixml::pugixml
  ZLIB::ZLIB zstd::libzstd_shared SightlineNeeds::Recast)
