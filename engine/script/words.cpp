#include "script/words.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sightline {
namespace {

constexpr std::string_view blanks = " \t\r\n";

template <class Number>
std::optional<Number> parseWhole(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const char* const begin = std::to_address(text.begin());
    const char* const end = std::to_address(text.end());
    const auto isWhole = [&](const auto& read) { return read.ec == std::errc{} && read.ptr == end; };
    // The browser's standard library reads only whole numbers.
    if constexpr (std::is_integral_v<Number>) {
        return isWhole(std::from_chars(begin, end, value)) ? std::optional(value) : std::nullopt;
    } else {
        return isWhole(fast_float::from_chars(begin, end, value)) ? std::optional(value) : std::nullopt;
    }
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    parts.push_back(trimmed(text));
    return parts;
}

std::vector<std::string_view> words(std::string_view text) {
    std::vector<std::string_view> parts;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(parts.back().size()))) {
        parts.push_back(text.substr(0, text.find_first_of(blanks)));
    }
    return parts;
}

std::optional<double> parseNumber(std::string_view text) {
    auto number = parseWhole<double>(text);
    if (!number && text.find(',') != std::string_view::npos) {
        std::string withPoint(text);
        std::ranges::replace(withPoint, ',', '.');
        number = parseWhole<double>(withPoint);
    }
    if (number && !std::isfinite(*number)) {
        return std::nullopt;
    }
    return number;
}

std::optional<long long> parseInteger(std::string_view text) {
    return parseWhole<long long>(text);
}

std::string quote(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    // Never cut within a UTF-8 character.
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        ++length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

std::string someOf(const std::set<std::string>& names) {
    if (names.empty()) {
        return "none";
    }
    constexpr std::size_t mostShown = 12;
    std::vector<std::string> shown;
    for (auto name = names.begin(); name != names.end() && shown.size() < mostShown; ++name) {
        shown.push_back(quote(*name));
    }
    std::string list = fmt::to_string(fmt::join(shown, ", "));
    if (names.size() > mostShown) {
        list += fmt::format(" and {} more", names.size() - mostShown);
    }
    return list;
}

std::string hashOfText(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
    return fmt::format("{:016x}", hash);
}

std::optional<std::string_view> LineReader::next() {
    if (rest_.empty()) {
        return std::nullopt;
    }
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    ++number_;
    return line;
}

std::optional<std::string_view> LineReader::nextWithContent() {
    while (const auto line = next()) {
        if (const std::string_view content = trimmed(*line); !content.empty() && content.front() != '#') {
            return content;
        }
    }
    return std::nullopt;
}

} // namespace sightline
