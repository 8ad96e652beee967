#include "formats/text.hpp"

#include "platform/encodings.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <ranges>

namespace sightline {
namespace {

/// No library chooses the encoding, because both uchardet and ICU misread short files: uchardet takes the UTF-8 line
/// "newmtl café" for Windows-1250, and ICU takes the Latin-1 line "newmtl niño" for ISO-8859-2.
std::optional<std::string> transcode(std::string& bytes) {
    const bool hasTwoBytes = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (hasTwoBytes && bytes[0] != 0 && bytes[1] == 0)) {
        return toUtf8(bytes, "UTF-16LE");
    }
    if (bytes.starts_with("\xFE\xFF") || (hasTwoBytes && bytes[0] == 0 && bytes[1] != 0)) {
        return toUtf8(bytes, "UTF-16BE");
    }
    // ASCII is UTF-8 already, and a large mesh is not worth copying.
    if (std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
        return std::move(bytes);
    }
    return toUtf8(bytes, "UTF-8");
}

/// Drops the carriage returns that come before a line feed, and turns all others into line feeds.
void unifyLineEnds(std::string& text) {
    auto kept = text.rbegin();
    bool isBeforeLineFeed = false;
    for (const char letter : text | std::views::reverse) {
        if (letter != '\r') {
            *kept++ = letter;
            isBeforeLineFeed = letter == '\n';
        } else if (!isBeforeLineFeed) {
            *kept++ = '\n';
        }
    }
    text.erase(text.begin(), kept.base());
}

} // namespace

Result<std::string> decodeText(std::string bytes) {
    auto text = transcode(bytes);
    if (!text || text->find('\0') != std::string::npos) {
        return failure("this is not text: it is binary, damaged, or in an encoding other than UTF-8 or UTF-16");
    }
    while (text->starts_with("\xEF\xBB\xBF")) {
        text->erase(0, 3);
    }
    unifyLineEnds(*text);
    return std::move(*text);
}

Result<std::string> readTextFile(const std::filesystem::path& path) {
    return readBinaryFile(path).and_then([&](std::string bytes) -> Result<std::string> {
        auto text = decodeText(std::move(bytes));
        if (!text) {
            return failure(path.string(), text.error());
        }
        return text;
    });
}

} // namespace sightline
