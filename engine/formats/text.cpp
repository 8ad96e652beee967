#include "formats/text.hpp"

#include "platform/files.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <ranges>

namespace sightline {
namespace {

/// `lowByte` is which byte of each pair is the less significant. Returns nothing if the text is malformed.
std::optional<std::string> fromUtf16(std::string_view bytes, std::size_t lowByte) {
    if (bytes.size() % 2 != 0) {
        return std::nullopt;
    }
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + lowByte]) |
                                         static_cast<unsigned char>(bytes[2 * i + 1 - lowByte]) << 8U);
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return std::nullopt;
    }
}

/// A byte that is not part of a valid character is read as Latin-1, so this reads Latin-1 files and mixtures too.
std::string fromUtf8(std::string_view bytes) {
    std::string text;
    for (std::size_t stray = 0; (stray = utf8::find_invalid(bytes)) != std::string_view::npos;
         bytes.remove_prefix(stray + 1)) {
        utf8::append(static_cast<unsigned char>(bytes[stray]), text.append(bytes.substr(0, stray)));
    }
    return text.append(bytes);
}

/// No library chooses the encoding, because both uchardet and ICU misread short files: uchardet takes the UTF-8 line
/// "newmtl café" for Windows-1250, and ICU takes the Latin-1 line "newmtl niño" for ISO-8859-2.
std::optional<std::string> transcode(std::string& bytes) {
    const bool hasTwoBytes = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (hasTwoBytes && bytes[0] != 0 && bytes[1] == 0)) {
        return fromUtf16(bytes, 0);
    }
    if (bytes.starts_with("\xFE\xFF") || (hasTwoBytes && bytes[0] == 0 && bytes[1] != 0)) {
        return fromUtf16(bytes, 1);
    }
    // ASCII is UTF-8 already, and a large mesh is not worth copying.
    if (std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
        return std::move(bytes);
    }
    return fromUtf8(bytes);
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
