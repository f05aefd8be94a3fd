#pragma once

// Entries and answers are plain bytes, so any thread of any rank can take any.

#include "query/worker.hpp"

#include <memory>

namespace forage::plugin::detail {

/// Consecutive entries of a batch, which need nothing from the reader.
struct Chunk {
    struct Item {
        std::size_t offset;
        std::size_t size;
        std::uint64_t line;
        bool is_error; ///< Then the text is the message, which has its place, and the line is 0.
    };

    std::uint64_t first_index = 0;
    std::string text{}; ///< the items' texts, end to end
    std::vector<Item> items{};

    [[nodiscard]] std::uint64_t end_index() const { return first_index + items.size(); }

    void add(std::string_view its_text, std::uint64_t line, bool is_error) {
        items.emplace_back() = {.offset = text.size(), .size = its_text.size(), .line = line, .is_error = is_error};
        text.append(its_text);
    }

    [[nodiscard]] Chunk part(std::uint64_t begin, std::uint64_t end) const {
        Chunk copy{.first_index = begin};
        for (const Item& item : std::span{items}.subspan(begin - first_index, end - begin)) {
            copy.add({text.data() + item.offset, item.size}, item.line, item.is_error);
        }
        return copy;
    }

    Worker::Ending answer(std::uint64_t index, Worker& worker, const Solver& solve) const {
        const Item& item = items[index - first_index];
        const Entry entry{.text = {text.data() + item.offset, item.size}, .line = item.line, .index = index};
        static const Solver refuse = [](const Entry& bad, Query&) { throw forage::text::InputError{bad.text}; };
        return worker.answer(item.is_error ? refuse : solve, entry);
    }
};

/// The entries of a chunk whose indices in the batch are from `begin` to before `end`.
struct Slice {
    std::shared_ptr<const Chunk> chunk{};
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    bool runs_alone = false; ///< it needs all the memory
};

/// The answers from entry `begin` on. The next report begins at `end`, and may go on with that entry's answer.
struct Report {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    Answers answers{};
    Slice handed_back{};    ///< unanswered, and often empty
    std::uint64_t pace = 1; ///< About this many entries take the thread a millisecond.
};

} // namespace forage::plugin::detail
