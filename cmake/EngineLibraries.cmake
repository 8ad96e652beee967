# What Sightline::Engine links to. The build and the installed package both include this.
if(NOT TARGET SightlineNeeds::Clipper)
  find_library(SIGHTLINE_CLIPPER polyclipping REQUIRED)
  add_library(SightlineNeeds::Clipper UNKNOWN IMPORTED GLOBAL)
  set_target_properties(SightlineNeeds::Clipper PROPERTIES IMPORTED_LOCATION ${SIGHTLINE_CLIPPER})
endif()
