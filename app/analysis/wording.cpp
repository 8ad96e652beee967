#include "analysis/wording.hpp"

#include "formats/text.hpp"
#include "geometry/polygon.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

constexpr std::string_view digits = "0123456789";

std::string_view takeFront(std::string_view& text, std::size_t count) {
    const std::string_view front = text.substr(0, count);
    text.remove_prefix(front.size());
    return front;
}

/// The obstacle that one end of a gap lies on. Of several above each other, it is the nearest in height.
const Obstacle* obstacleTouching(const MapContents& contents, Vec3 end) {
    const Obstacle* found = nullptr;
    for (const Obstacle& obstacle : contents.obstacles) {
        const double rise = std::abs(obstacle.area.y - end.y);
        if (obstacle.enabled && rise <= obstacle.area.reach &&
            (found == nullptr || rise < std::abs(found->area.y - end.y)) &&
            isNearOutline(obstacle.area.outline, xz(end), 2 * contents.weldDistance + 0.05 * contents.erodedBy)) {
            found = &obstacle;
        }
    }
    return found;
}

} // namespace

std::string sentence(std::string words) {
    if (!words.empty()) {
        words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
    }
    return words + '.';
}

std::string shortNumber(double value) {
    if (std::abs(value) >= 1e9 || (value != 0 && std::abs(value) < 0.01)) {
        return std::abs(value) < 1e-6 ? "0" : fmt::format("{:.3g}", value);
    }
    return fmt::format("{}", std::round(value * 100) / 100 + 0.0);
}

std::string listed(std::span<const std::string> words) {
    if (words.size() < 2) {
        return words.empty() ? "" : words.front();
    }
    return fmt::format("{} and {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

std::string withoutCoordinates(std::string_view message) {
    std::string words;
    while (!message.empty()) {
        if (message.starts_with('"')) {
            words += takeFront(message, std::min(message.find('"', 1), message.size()) + 1);
        } else if (message.starts_with(" at (")) {
            takeFront(message, std::min(message.find(')'), message.size()) + 1);
        } else if (digits.find(message.front()) != std::string_view::npos) {
            const std::string_view number = takeFront(message, message.find_first_not_of("0123456789."));
            const auto value = parseNumber(number);
            // Three decimals still tell apart a gap and an agent that nearly fits it.
            const bool isLong = value && *value >= 0.01 && number.size() > 4 + number.find('.') &&
                                number.find('.') != std::string_view::npos;
            words += isLong ? fmt::format("{}", std::round(*value * 1000) / 1000) : std::string(number);
        } else {
            words += takeFront(message, 1);
        }
    }
    return words;
}

std::string agentWords(const std::string& name) {
    return name.empty() ? "the agent" : name;
}

std::string gapWords(const MapContents& contents, const Gap& gap) {
    const Obstacle* first = obstacleTouching(contents, gap.from);
    const Obstacle* second = obstacleTouching(contents, gap.to);
    if (first == nullptr || (second != nullptr && second->id < first->id)) {
        std::swap(first, second);
    }
    if (first == nullptr) {
        return "the gap between two walls";
    }
    if (first == second) {
        return "the gap in " + quote(first->id);
    }
    return "the gap between " + quote(first->id) + " and " + (second != nullptr ? quote(second->id) : "a wall");
}

bool comesBefore(std::string_view a, std::string_view b) {
    // A run of digits counts as one, and a longer number is the greater.
    const auto takePart = [](std::string_view& text) {
        const std::size_t count = std::min(text.find_first_not_of(digits), text.size());
        return std::pair(count, lowerCase(takeFront(text, std::max<std::size_t>(count, 1))));
    };
    const bool tieBreak = a < b;
    while (!a.empty() && !b.empty()) {
        if (const auto first = takePart(a), second = takePart(b); first != second) {
            return first < second;
        }
    }
    return a.empty() && b.empty() ? tieBreak : a.empty();
}

} // namespace sightline
