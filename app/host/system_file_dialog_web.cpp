#include "host/system_file_dialog.hpp"

#include "host/page.hpp"

namespace sightline::host {
namespace {

class Picker final : public SystemFileDialog {
public:
    std::optional<Answer> poll() override { return Answer{}; }
};

} // namespace

bool SystemFileDialog::mayExist(bool isSaving) {
    return !isSaving;
}

// It lists every kind of file, since a map must be picked along with its mesh or its tilesets.
std::unique_ptr<SystemFileDialog> SystemFileDialog::show(const FileQuestion& /*question*/) {
    page().call<void>("pickFiles");
    return std::make_unique<Picker>();
}

} // namespace sightline::host
