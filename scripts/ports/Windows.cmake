# The toolchain for building on Debian for Windows.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# For the libraries too. Layers.cmake gives the reason.
set(CMAKE_CXX_FLAGS_INIT -fno-ipa-ra)
# The compiler's own libraries are linked in, so that nothing has to be installed. The stack is as large as Linux's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static -s")
