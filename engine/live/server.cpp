#include "live/server.hpp"

#include "platform/system.hpp"

#include "live/protocol.hpp"
#include "script/words.hpp"
#include "script/world_edits.hpp"

namespace sightline::live {
namespace {

constexpr std::chrono::milliseconds tickInterval(15);
constexpr std::chrono::seconds timeToGreet(5);
constexpr std::size_t mostEditors = 8;
constexpr std::size_t mostEditorLineBytes = std::size_t{1} << 16U;

/// Its time does not show how much of the token was right.
bool isSameToken(std::string_view given, std::string_view wanted) {
    std::size_t difference = given.size() ^ wanted.size();
    for (std::size_t i = 0; i < given.size() && !wanted.empty(); ++i) {
        difference |= static_cast<std::size_t>(given[i] != wanted[i % wanted.size()]);
    }
    return difference == 0;
}

struct EditTranslator {
    const MapContents& before;

    template <class Item>
    std::vector<Action> operator()(const Item& item) const {
        // The list is cut down to the one object, so that the difference is quick to find.
        MapContents from;
        MapContents to;
        if (const Item* old = findById(before.*Descriptor<Item>::contentsList, item.id)) {
            from.*Descriptor<Item>::contentsList = {*old};
        }
        to.*Descriptor<Item>::contentsList = {item};
        return editsBetween(from, to);
    }

    template <class Item>
    std::vector<Action> operator()(const Removal<Item>& removal) const {
        return {op::Remove<Item>{removal.id}};
    }

    std::vector<Action> operator()(const NewCosts& edit) const { return {op::SetCosts{edit.region, edit.costs}}; }
};

} // namespace

Server::Server(Mailbox& mailbox, Mesh mesh, MapContents contents, std::string token)
    : mailbox_(mailbox), mesh_(std::move(mesh)), contents_(std::move(contents)), token_(std::move(token)) {}

Server::~Server() {
    context_.stop();
    if (thread_.joinable()) {
        thread_.join();
    }
}

Result<std::uint16_t> Server::listen(const std::string& address, std::uint16_t port) {
    asio::error_code error;
    const asio::ip::tcp::endpoint endpoint(asio::ip::make_address(address, error), port);
    if (error) {
        return failure(quote(address) + " is not an IP address, such as 127.0.0.1");
    }
    try {
        // On Windows, reusing an address would share the port with a game that is already listening there.
        acceptor_ = asio::ip::tcp::acceptor(context_, endpoint, !isOnWindows);
        port = acceptor_.local_endpoint().port();
        thread_ = std::thread([this] { run(); });
    } catch (const std::system_error& refusal) {
        return failure("cannot listen on port " + std::to_string(port) + " of " + address + ": " +
                           refusal.code().message(),
                       ErrorCode::WrongState);
    }
    return port;
}

void Server::run() {
    try {
        tick();
        context_.run();
    } catch (const std::exception&) {
        // Memory has run out, and the copy of the map may have missed an edit. The game matters more than the link.
        mailbox_.close();
        std::ranges::for_each(editors_, [](const EditorPointer& editor) { editor->socket->close(); });
        asio::error_code ignored;
        std::ignore = acceptor_.close(ignored);
    }
}

void Server::accept() {
    isAccepting_ = true;
    acceptor_.async_accept([this](asio::error_code error, asio::ip::tcp::socket socket) {
        // The next tick accepts again, so that an error that lasts does not spin.
        isAccepting_ = false;
        if (error) {
            return;
        }
        auto line = std::make_shared<LineSocket>(std::move(socket));
        if (editors_.size() < mostEditors) {
            read(editors_.emplace_back(
                std::make_shared<Editor>(Editor{std::move(line), std::chrono::steady_clock::now() + timeToGreet})));
        } else {
            line->write(refusalLine("too many editors are attached"));
        }
    });
}

void Server::read(const EditorPointer& editor) {
    editor->socket->readLine(mostEditorLineBytes, [this, editor](const Result<std::string_view>& line) {
        if (!line) {
            return;
        }
        if (editor->feed) {
            takeEdit(*editor, *line);
        } else {
            greet(editor, *line);
        }
        if (editor->feed) {
            read(editor);
        }
    });
}

void Server::greet(const EditorPointer& editor, std::string_view line) {
    const Result<std::string> token = readEditorGreeting(line);
    if (!token) {
        editor->socket->write(refusalLine(token.error().message));
        editor->deadline = std::chrono::steady_clock::now() + tickInterval;
        return;
    }
    editor->mayEdit = !token_.empty() && isSameToken(*token, token_);
    deliver();
    editor->socket->write(gameGreetingLine(mesh_, contents_, editor->mayEdit));
    editor->feed.emplace(editor->socket);
    if (!token->empty() && !editor->mayEdit) {
        editor->feed->add(
            op::Note{token_.empty() ? "This game takes no edits." : "The token is wrong, so the game takes no edits."});
    }
    mailbox_.noteNewEditor();
}

void Server::takeEdit(Editor& editor, std::string_view line) {
    Result<Action> edit = editor.mayEdit ? readEditorLine(line) : failure("it takes no edits without its token");
    if (edit && !mailbox_.postEdit(std::move(*edit))) {
        edit = failure("too many edits are waiting for it to call applyEdits");
    }
    if (!edit && editor.feed) {
        editor.feed->add(op::Note{"The game refused a message: " + edit.error().message + '.'});
    }
}

std::vector<Action> Server::applyToCopy(const WorldEdit& edit) {
    std::vector<Action> actions = std::visit(EditTranslator{contents_}, edit);
    for (const Action& action : actions) {
        applyEdit(contents_, action);
    }
    return actions;
}

void Server::deliver() {
    std::vector<EditorFeed*> feeds;
    for (const EditorPointer& editor : editors_) {
        if (editor->feed) {
            feeds.push_back(&*editor->feed);
        }
    }
    mailbox_.collect(batch_);
    for (const GameEvent& event : batch_.events) {
        const auto* edit = std::get_if<WorldEdit>(&event);
        const std::vector<Action> actions = edit != nullptr ? applyToCopy(*edit) : std::vector<Action>{};
        for (EditorFeed* feed : feeds) {
            feed->addEdits(actions);
            feed->add(event);
        }
    }
    for (EditorFeed* feed : feeds) {
        feed->noteMissed(batch_.missed);
        feed->flush(contents_);
    }
    mailbox_.isAttached = !feeds.empty();
}

void Server::tick() {
    std::erase_if(editors_, [](const EditorPointer& editor) {
        if (!editor->feed && std::chrono::steady_clock::now() > editor->deadline) {
            editor->socket->close();
        }
        return !editor->socket->isOpen();
    });
    if (!isAccepting_) {
        accept();
    }
    deliver();
    timer_.expires_after(tickInterval);
    timer_.async_wait(std::function<void(asio::error_code)>([this](asio::error_code) { tick(); }));
}

} // namespace sightline::live
