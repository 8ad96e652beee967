#pragma once

#include <sightline/search.hpp>

#include <bit>
#include <string_view>

namespace sightline::test {

/// 64-bit FNV-1a over results. Numbers go in bit for bit, so that the smallest change shows.
class ResultHash {
public:
    void add(std::string_view text) {
        for (const char letter : text) {
            addByte(static_cast<std::uint8_t>(letter));
        }
        addByte(0);
    }

    void add(std::uint64_t number) {
        for (unsigned shift = 0; shift < 64; shift += 8) {
            addByte(static_cast<std::uint8_t>(number >> shift));
        }
    }

    /// In a browser std::size_t has 32 bits.
    void add(std::unsigned_integral auto count) { add(std::uint64_t{count}); }

    void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }

    void add(Vec3 point) {
        for (const double coordinate : {point.x, point.y, point.z}) {
            add(coordinate);
        }
    }

    void add(const Route& route) {
        add(route.cost);
        add(route.graphCost);
        for (const Vec3 point : route.points) {
            add(point);
        }
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    void addByte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001B3; }

    std::uint64_t value_ = 0xCBF29CE484222325;
};

} // namespace sightline::test
