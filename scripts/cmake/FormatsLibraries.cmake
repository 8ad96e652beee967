# What Sightline::Formats links to. The build and the installed package both include this.
sightline_need_package(tinyobjloader)
sightline_need_package(TinyGLTF)
sightline_need_package(draco)
sightline_need_package(meshoptimizer)
sightline_need_package(pugixml)
sightline_need_package(ZLIB)
sightline_need_package(zstd)
set(sightline_formats_libraries fmt::fmt tinyobjloader::tinyobjloader_double TinyGLTF::TinyGLTF pugixml::pugixml
  draco::draco meshoptimizer::meshoptimizer ZLIB::ZLIB zstd::libzstd_shared)
