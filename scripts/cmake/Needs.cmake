# Looking for the libraries that Sightline links to. The build stops at one that is missing. The installed package sets
# sightline_lists_missing, and gets their names in sightline_missing, since a game may not need that component.

macro(sightline_need_package name)
  if(sightline_lists_missing)
    find_package(${name} QUIET ${ARGN})
    if(NOT ${name}_FOUND)
      list(APPEND sightline_missing ${name})
    endif()
  else()
    find_package(${name} REQUIRED ${ARGN})
  endif()
endmacro()

# For a library that has no CMake package. It becomes the target SightlineNeeds::<name>.
function(sightline_need_library name file)
  if(TARGET SightlineNeeds::${name})
    return()
  endif()
  string(TOUPPER SIGHTLINE_${name} location)
  find_library(${location} ${file})
  if(${location})
    add_library(SightlineNeeds::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(SightlineNeeds::${name} PROPERTIES IMPORTED_LOCATION ${${location}})
  elseif(sightline_lists_missing)
    set(sightline_missing ${sightline_missing} lib${file} PARENT_SCOPE)
  else()
    message(FATAL_ERROR "The library ${file} was not found. Install it, or set ${location} to its file.")
  endif()
endfunction()

# For a library that pkg-config knows. It becomes the target PkgConfig::<name>, unless a port has made that already.
macro(sightline_need_module name)
  if(NOT TARGET PkgConfig::${name})
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${name})
  endif()
endmacro()
