#pragma once

#include <sightline/result.hpp>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

// Sightline draws with what OpenGL 3.3 and WebGL 2 have in common.
namespace sightline::host {

using GlFunction = void (*)();

/// For the code that makes a context. Call it once that is current. Fails if it lacks OpenGL 3.3.
Result<> loadOpenGl(GlFunction (*loader)(const char*));

/// The lines that begin every shader.
const char* shaderPreamble();
bool isSoftwareRenderer();

} // namespace sightline::host
