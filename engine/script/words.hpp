#pragma once

#include <sightline/result.hpp>

#include <optional>
#include <set>
#include <string_view>
#include <vector>

// Taking text apart, and quoting it in messages.
namespace sightline {

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Keeps empty parts. The parts are trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Splits at runs of spaces and tabs.
std::vector<std::string_view> words(std::string_view text);

/// A finite number that fills the text. A decimal comma counts as a point.
std::optional<double> parseNumber(std::string_view text);
std::optional<long long> parseInteger(std::string_view text);

/// In quotes for a message, cut short if long, and with no control characters.
std::string quote(std::string_view text);

/// The first few in quotes, for a message that shows what there is.
std::string someOf(const std::set<std::string>& names);

/// Sixteen hexadecimal digits, by 64-bit FNV-1a. It tells files apart, and is no defence against forgery.
std::string hashOfText(std::string_view text);

/// The lines of a text, with their numbers.
class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_(text) {}

    std::optional<std::string_view> next();
    /// The next line that is neither blank nor a "#" comment, trimmed.
    std::optional<std::string_view> nextWithContent();

    /// Of the line that was read last, counting from 1.
    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] tl::unexpected<Error> fail(const std::string& cause) const {
        return failure("line " + std::to_string(number_) + ": " + cause);
    }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

} // namespace sightline
