#include "geometry/portable_math.hpp"
#include "geometry/portable_order.hpp"
#include "support/result_hash.hpp"
#include "support/scenes.hpp"

#include <gtest/gtest.h>

namespace sightline::test {
namespace {

/// The reference is the system's, in long double.
double unitsInLastPlace(double value, long double exact) {
    const double rounded = std::abs(static_cast<double>(exact));
    return static_cast<double>(std::abs(value - exact) / (std::nextafter(rounded, infinity) - rounded));
}

/// MinGW's loses digits near a multiple of pi, so the quarter turns are taken off first.
long double sineOf(double angle, int moreQuarters) {
    const long double quarters = std::round(angle / (pi / 2));
    const long double rest = (angle - quarters * (pi / 2)) - quarters * 6.12323399573676588613e-17L;
    const std::array byQuadrant{std::sin(rest), std::cos(rest), -std::sin(rest), -std::cos(rest)};
    return byQuadrant[static_cast<std::size_t>(static_cast<int>(quarters) + moreQuarters + 100) % 4];
}

TEST(Portable, TrigonometryIsWithinThreeUnitsInTheLastPlace) {
    Random random(1);
    for (int round = 0; round < 20000; ++round) {
        const double angle = std::ldexp(random.between(-30, 30), -random.below(3) * random.below(20));
        const long double wide = angle;
        ASSERT_LE(unitsInLastPlace(portable::sin(angle), sineOf(angle, 0)), 3) << angle;
        ASSERT_LE(unitsInLastPlace(portable::cos(angle), sineOf(angle, 1)), 3) << angle;
        ASSERT_LE(unitsInLastPlace(portable::tan(angle), sineOf(angle, 0) / sineOf(angle, 1)), 3) << angle;
        ASSERT_LE(unitsInLastPlace(portable::asin(angle / 32), std::asin(wide / 32)), 3) << angle;
        const double run = random.between(-30, 30);
        ASSERT_LE(unitsInLastPlace(portable::atan2(angle, run), std::atan2(wide, static_cast<long double>(run))), 3)
            << angle << ' ' << run;
    }
}

TEST(Portable, AxesAndDiagonalsAreExact) {
    for (const double size : {1e-300, 0.1, 7.0, infinity}) {
        for (const double y : {-size, -0.0, 0.0, size}) {
            for (const double x : {-size, -0.0, 0.0, size}) {
                EXPECT_EQ(portable::atan2(y, x), std::atan2(y, x)) << y << ' ' << x;
            }
        }
    }
    for (int quarters = -8; quarters <= 8; ++quarters) {
        const double angle = quarters * pi / 2;
        EXPECT_EQ(std::abs(quarters % 2 == 0 ? portable::cos(angle) : portable::sin(angle)), 1);
    }
    EXPECT_EQ(portable::sin(0), 0);
    EXPECT_TRUE(std::isnan(portable::sin(infinity)));
    EXPECT_TRUE(std::isnan(portable::atan2(std::nan(""), 1)));
    EXPECT_LE(std::abs(portable::cos(1e300)), 1);
}

TEST(Portable, PowersAreTheOnesThatPeopleType) {
    EXPECT_EQ(portable::powerOfTenBelow(0.001), 0.001);
    EXPECT_EQ(portable::powerOfTenBelow(0.00099), 0.0001);
    EXPECT_EQ(portable::powerOfTenBelow(1), 1);
    EXPECT_EQ(portable::powerOfTenBelow(999.9), 100);
    EXPECT_EQ(portable::powerOfTenBelow(1000), 1000);
    EXPECT_EQ(portable::powerOfTwoAbove(0.25), 0.25);
    EXPECT_EQ(portable::powerOfTwoAbove(0.26), 0.5);
    EXPECT_EQ(portable::powerOfTwoAbove(0), 0);
    EXPECT_EQ(portable::nearestPowerOfTwo(5.6), 4);
    EXPECT_EQ(portable::nearestPowerOfTwo(5.7), 8);
}

TEST(Portable, SortingKeepsTiesInOrderAndPartitionLosesNothing) {
    Random random(2);
    for (int count = 0; count < 60; ++count) {
        std::vector<std::pair<int, int>> items;
        items.reserve(60);
        for (int i = 0; i < count; ++i) {
            items.emplace_back(random.below(5), i);
        }
        std::vector expected = items;
        std::ranges::sort(expected);
        std::vector parted = items;
        portable::sort(items, {}, &std::pair<int, int>::first);
        EXPECT_EQ(items, expected);

        const auto isLow = [](const std::pair<int, int>& item) { return item.first < 2; };
        const std::size_t rest = portable::partition(std::span(parted), isLow).size();
        EXPECT_TRUE(std::ranges::is_partitioned(parted, isLow));
        EXPECT_EQ(std::ranges::count_if(parted, isLow), std::ssize(parted) - static_cast<std::ptrdiff_t>(rest));
        EXPECT_TRUE(std::ranges::is_permutation(parted, expected));
    }
}

TEST(Pinned, Trigonometry) {
    ResultHash hash;
    for (int step = -2000; step <= 2000; ++step) {
        const double angle = step / 97.0;
        hash.add(Vec3{portable::sin(angle), portable::cos(angle), portable::atan2(angle, 3 - angle)});
    }
    EXPECT_EQ(hash.value(), 0xA0EBEA4B9CFBA443U);
}

} // namespace
} // namespace sightline::test
