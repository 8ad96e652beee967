# Gives Sightline::Engine and Sightline::C, and with the component Formats, Sightline::Formats.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(tl-expected)
include(${CMAKE_CURRENT_LIST_DIR}/SightlineTargets.cmake)

if("Formats" IN_LIST Sightline_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/SightlineFormatsTargets.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/FormatsLibraries.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/SightlineFormatsTargets.cmake)
endif()

foreach(_sightline_component IN LISTS Sightline_FIND_COMPONENTS)
  if(TARGET Sightline::${_sightline_component})
    set(Sightline_${_sightline_component}_FOUND TRUE)
  elseif(Sightline_FIND_REQUIRED_${_sightline_component})
    set(Sightline_FOUND FALSE)
    set(Sightline_NOT_FOUND_MESSAGE "This copy of Sightline has no component ${_sightline_component}")
  endif()
endforeach()
