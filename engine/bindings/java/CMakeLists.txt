find_package(Java 11 COMPONENTS Development QUIET)
if(Java_FOUND AND NOT DEFINED JAVA_HOME)
  # The headers must come from the JDK that compiles the classes.
  file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
  cmake_path(SET JAVA_HOME NORMALIZE ${javac}/../..)
endif()
find_package(JNI COMPONENTS JVM QUIET)
if(NOT Java_FOUND OR NOT JNI_FOUND)
  message(STATUS "There is no JDK, so the Java binding is not built")
  return()
endif()

include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 11 -encoding UTF-8 -Xlint:all)
if(SIGHTLINE_STRICT)
  list(APPEND CMAKE_JAVA_COMPILE_FLAGS -Werror)
endif()
file(GLOB classes CONFIGURE_DEPENDS sightline/*.java)
add_jar(sightline-jar SOURCES ${classes} OUTPUT_NAME sightline GENERATE_NATIVE_HEADERS sightline_jni_headers)

file(GLOB glue CONFIGURE_DEPENDS native/*.cpp)
add_library(sightline-java MODULE ${glue})
target_link_libraries(sightline-java PRIVATE sightline-c sightline_jni_headers JNI::JNI)
set_target_properties(sightline_jni_headers PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
  $<TARGET_PROPERTY:sightline_jni_headers,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(sightline-java sightline-jar)
sightline_configure(sightline-java)

# These are Debian's places, where its Java finds the native half by itself.
set_target_properties(sightline-java PROPERTIES INSTALL_RPATH $ORIGIN/..)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS sightline-java DESTINATION ${CMAKE_INSTALL_LIBDIR}/jni OPTIONAL)
install(FILES $<TARGET_PROPERTY:sightline-jar,JAR_FILE> DESTINATION ${CMAKE_INSTALL_DATADIR}/java OPTIONAL)
