#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace sightline::test {

#ifdef _WIN32
/// Elsewhere a path converts to a string by itself, and the tests use that to pass one to a command.
struct TestPath : std::filesystem::path {
    TestPath(std::filesystem::path whole) : path(std::move(whole)) {}
    operator std::string() const { return string(); }
};
#else
using TestPath = std::filesystem::path;
#endif

class TemporaryFolder {
public:
    TemporaryFolder() {
        do {
            path_ =
                std::filesystem::temp_directory_path() / ("sightline-test-" + std::to_string(std::random_device()()));
        } while (!std::filesystem::create_directory(path_));
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder(TemporaryFolder&&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(TemporaryFolder&&) = delete;

    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] TestPath operator/(const std::string& name) const { return (path_ / name).make_preferred(); }

    TestPath write(const std::string& name, std::string_view bytes) {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return *this / name;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ostringstream bytes;
        bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
        return bytes.str();
    }

private:
    std::filesystem::path path_;
};

} // namespace sightline::test
