#include "platform/drafts.hpp"

namespace sightline {
namespace {

constexpr std::string_view draftMark = ".saving-";

bool isDraftName(std::string_view name) {
    const std::size_t numberAt = name.find_last_not_of("0123456789") + 1;
    return numberAt < name.size() && name.substr(0, numberAt).ends_with(draftMark);
}

} // namespace

std::string draftPrefixOf(const std::filesystem::path& target) {
    // A name may have 255 bytes, so a long one is cut to leave room, though never within a character.
    const std::string name = target.filename().string();
    std::size_t kept = 236;
    while (kept > 0 && kept < name.size() && (static_cast<unsigned char>(name[kept]) & 0xC0U) == 0x80U) {
        --kept;
    }
    return name.substr(0, kept).append(draftMark);
}

std::vector<std::filesystem::path> draftsIn(const std::filesystem::path& folder, std::string_view nameStart) {
    std::vector<std::filesystem::path> drafts;
    std::error_code error;
    for (std::filesystem::directory_iterator item(folder, error);
         !error && item != std::filesystem::directory_iterator(); item.increment(error)) {
        if (const std::string name = item->path().filename().string();
            name.starts_with(nameStart) && isDraftName(name)) {
            drafts.push_back(item->path());
        }
    }
    return drafts;
}

} // namespace sightline
