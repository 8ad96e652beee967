#include "platform/terminal.hpp"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <filesystem>
#include <iostream>
#include <sstream>

namespace sightline {
namespace {

/// Those that main is given are in the system's code page, which may lack their letters.
std::vector<std::string> wideArguments() {
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        arguments.push_back(std::filesystem::path(wide[i]).string());
    }
    LocalFree(static_cast<HLOCAL>(wide));
    return arguments;
}

} // namespace

int runInTerminal(std::span<char* const> /*arguments*/, int (*program)(std::vector<std::string>)) {
    // Output is the same bytes as on Linux, with no carriage returns added.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const std::ostringstream unread;
    std::streambuf* const errors = std::cerr.rdbuf();
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN) {
        std::cerr.rdbuf(unread.rdbuf());
    }

    const int status = program(wideArguments());

    std::cout.flush();
    std::cerr.rdbuf(errors);
    SetConsoleOutputCP(codePage);
    if (!unread.view().empty()) {
        MessageBoxW(nullptr, std::filesystem::path(unread.str()).c_str(), L"Sightline", MB_ICONERROR);
    }
    return status;
}

bool isStandardErrorATerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

} // namespace sightline
