#pragma once

#include "script/words.hpp"

#include <filesystem>

namespace sightline {

/// Turns UTF-8, UTF-16 or Latin-1 into UTF-8, with no byte-order mark and with "\n" ending its lines.
Result<std::string> decodeText(std::string bytes);

/// Reads a file and decodes it likewise. Errors name the file.
Result<std::string> readTextFile(const std::filesystem::path& path);

} // namespace sightline
