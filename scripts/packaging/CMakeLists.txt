include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sightline)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/sightline)

# Code and fonts that end up inside our files must travel with their licences.
function(sightline_install_licences folder)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${folder} RENAME copyright)
  list(REMOVE_DUPLICATES ARGN)
  foreach(package IN LISTS ARGN)
    if(EXISTS /usr/share/doc/${package}/copyright)
      file(REAL_PATH /usr/share/doc/${package}/copyright licence)
      install(FILES ${licence} DESTINATION ${folder}/third-party RENAME ${package})
    else()
      message(STATUS "The licence of ${package} was not found, and will not be installed")
    endif()
  endforeach()
endfunction()

# What a game needs goes into the package libsightline, and the editor into sightline.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/ TYPE INCLUDE)
# Each component is exported apart, so that a game needs only the libraries of those that it uses.
function(sightline_install_component name)
  string(TOLOWER sightline-${name} target)
  install(TARGETS ${target} EXPORT Sightline${name}Targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT Sightline${name}Targets NAMESPACE Sightline:: DESTINATION ${config_folder})
endfunction()
sightline_install_component(C)
sightline_install_component(Engine)
write_basic_package_version_file(SightlineConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES SightlineConfig.cmake ${PROJECT_SOURCE_DIR}/scripts/cmake/EngineLibraries.cmake
  ${PROJECT_SOURCE_DIR}/scripts/cmake/Needs.cmake ${CMAKE_CURRENT_BINARY_DIR}/SightlineConfigVersion.cmake
  DESTINATION ${config_folder})
if(TARGET sightline-script)
  sightline_install_component(Script)
  install(FILES ${PROJECT_SOURCE_DIR}/scripts/cmake/ScriptLibraries.cmake DESTINATION ${config_folder})
endif()
if(SIGHTLINE_BUILD_LIVE)
  sightline_install_component(Live)
endif()
if(SIGHTLINE_BUILD_FORMATS)
  sightline_install_component(Formats)
  install(FILES ${PROJECT_SOURCE_DIR}/scripts/cmake/FormatsLibraries.cmake DESTINATION ${config_folder})
endif()

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/THIRD-PARTY.md DESTINATION ${doc_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/engine/examples DESTINATION ${doc_folder})
install(FILES ${PROJECT_SOURCE_DIR}/engine/bindings/csharp/Sightline.cs DESTINATION ${CMAKE_INSTALL_DATADIR}/sightline/csharp)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/bindings/python/sightline DESTINATION lib/python3/dist-packages
  PATTERN __pycache__ EXCLUDE)
set(built_in libexpected-dev)
if(SIGHTLINE_BUILD_FORMATS)
  list(APPEND built_in nlohmann-json3-dev libfast-float-dev libglm-dev libutfcpp-dev)
endif()
if(SIGHTLINE_BUILD_LIVE)
  list(APPEND built_in nlohmann-json3-dev libfast-float-dev libasio-dev)
endif()
sightline_install_licences(${CMAKE_INSTALL_DATADIR}/doc/libsightline ${built_in})

if(SIGHTLINE_BUILD_APP)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
  install(TARGETS sightline)
  find_package(Python3 3.9 REQUIRED)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${Python3_EXECUTABLE}\"
    \"${CMAKE_CURRENT_SOURCE_DIR}/manual_page.py\" \"$<TARGET_FILE:sightline>\"
    \"${CMAKE_CURRENT_BINARY_DIR}/sightline.1.gz\")")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sightline.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME sightline)
  install(FILES sightline.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  install(FILES sightline.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES ${PROJECT_SOURCE_DIR}/assets/icons/sightline.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  # The program has these built in. The copies are for people to start their own from.
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/maps ${PROJECT_SOURCE_DIR}/assets/lessons
    DESTINATION ${CMAKE_INSTALL_DATADIR}/sightline)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/tiles/ DESTINATION ${CMAKE_INSTALL_DATADIR}/sightline/maps)
  sightline_install_licences(${doc_folder} ${built_in} libimgui-dev python3-glad libcli11-dev fonts-inter
    fonts-font-awesome fonts-dejavu-core)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_NAME sightline)
set(CPACK_PACKAGE_CONTACT "The Sightline developers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION "")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME sightline)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Sightline loads a level's walkable surface, builds one visibility graph for
agents of every size, and shows each step of a search as it repairs a route.")
# GLFW loads libGL at run time, which does not show in the binaries. Version 1.0.0 had the libraries in this package,
# and games that depend on it must still get them.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libgl1, libsightline (= ${PROJECT_VERSION})")
# The editor draws names in other scripts with these.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libsightline)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "This package has the engine's headers and libraries, for C++, C, C#, Java and
Python, and the manual. It needs no display.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_REPLACES "sightline (<< 1.1.0)")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_BREAKS "sightline (<< 1.1.0)")
# A game in C++ needs these.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS "libexpected-dev, libpolyclipping-dev")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS
  "libfmt-dev, libtinyobjloader-dev, libtinygltf-dev, libpugixml-dev, zlib1g-dev, libzstd-dev, \
libdraco-dev, libmeshoptimizer-dev")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
