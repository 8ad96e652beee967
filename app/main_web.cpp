#include "ui/shell/editor_window.hpp"

int main() {
    sightline::ui::runInPage();
}
