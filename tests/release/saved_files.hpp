#pragma once

#include "app_support/command.hpp"
#include "support/temporary_folder.hpp"

namespace sightline::test {

/// Works in a copy of the files that the release saved.
class Release : public testing::Test {
protected:
    void SetUp() override {
        for (const auto& item : std::filesystem::directory_iterator(SIGHTLINE_TESTS "/release/saved")) {
            std::filesystem::copy(item, folder / item.path().filename().string(),
                                  std::filesystem::copy_options::recursive);
        }
        std::filesystem::current_path(folder / "");
    }

    void TearDown() override { std::filesystem::current_path(firstFolder_); }

    [[nodiscard]] Json jsonIn(const std::string& name) const { return valueOf(parseJson(folder.read(name))); }

    [[nodiscard]] std::vector<Json> linesOf(const std::string& name) const {
        std::vector<Json> objects;
        std::istringstream lines(folder.read(name));
        for (std::string line; std::getline(lines, line);) {
            objects.push_back(valueOf(parseJson(line)));
        }
        return objects;
    }

    TemporaryFolder folder;

private:
    std::filesystem::path firstFolder_ = std::filesystem::current_path();
};

/// What `now` has lost or changed of `then`. It may have gained keys. Under a `loose` key, only the type must hold.
inline std::string lossFrom(const Json& then, const Json& now, const std::set<std::string>& loose = {}) {
    if (then.is_number() && now.is_number()) {
        const double gap = std::abs(then.get<double>() - now.get<double>());
        return gap <= 1e-5 * std::abs(then.get<double>()) ? "" : then.dump() + " became " + now.dump();
    }
    if (!then.is_structured() || then.type() != now.type() || (then.is_array() && then.size() != now.size())) {
        return then == now ? "" : then.dump() + " became " + now.dump();
    }
    for (const auto& item : then.items()) {
        const Json::json_pointer place = Json::json_pointer() / item.key();
        if (!now.contains(place)) {
            return item.key() + " is gone";
        }
        const bool isSameType = std::string_view(item.value().type_name()) == now.at(place).type_name();
        const std::string loss =
            loose.contains(item.key()) && isSameType ? "" : lossFrom(item.value(), now.at(place), loose);
        if (!loss.empty()) {
            return item.key() + ": " + loss;
        }
    }
    return "";
}

} // namespace sightline::test
