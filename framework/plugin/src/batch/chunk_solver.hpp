#pragma once

// A chunk solver turns entries into answers. Both are plain bytes, and it knows nothing of who else is working.

#include "output/answers.hpp"
#include "query/worker.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace forage::plugin::detail {

/// The answers from entry `begin` on. The next block begins at `end`, and may go on with that entry's answer.
struct AnswerBlock {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::string output;
    std::string messages;
    Tally tally;
    std::exception_ptr failure; ///< ends the batch, after these answers
};

/// This printer takes blocks in any order, and delivers them in the order of their entries.
class OrderedPrinter {
public:
    explicit OrderedPrinter(Deliver deliver) : deliver_{std::move(deliver)} {}

    void add(AnswerBlock block) {
        if (block.begin < block.end || !block.output.empty() || !block.messages.empty() || block.failure) {
            held_bytes_ += block.output.size() + block.messages.size();
            held_.emplace(block.begin, std::move(block));
        }
    }

    /// Delivers the next block, if it has come, and then throws its failure. The caller's lock is open meanwhile.
    bool print_next(std::unique_lock<std::mutex>& lock) {
        if (!can_print()) {
            return false;
        }
        const AnswerBlock block = std::move(held_.extract(held_.begin()).mapped());
        std::exception_ptr failure = block.failure;
        lock.unlock();
        try {
            deliver_({.output = block.output, .messages = block.messages, .tally = block.tally});
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        if (failure) {
            // This may unwind through a solver, whose last report must then print nothing but the failure.
            held_.emplace_hint(held_.begin(), printed_, AnswerBlock{})->second.failure = failure;
            std::rethrow_exception(failure);
        }
        printed_ = block.end;
        held_bytes_ -= block.output.size() + block.messages.size();
        return true;
    }

    [[nodiscard]] bool can_print() const { return held_.contains(printed_); }
    /// All entries before this one are printed.
    [[nodiscard]] std::uint64_t printed() const { return printed_; }
    [[nodiscard]] std::size_t held_bytes() const { return held_bytes_; }

    /// Whether work may begin at an entry. Once too many answers are held, only the entry that they wait for may.
    [[nodiscard]] bool has_room_for(std::uint64_t index, std::size_t workers) const {
        constexpr std::size_t bytes_per_worker = std::size_t{2} << 20U;
        return held_bytes_ < bytes_per_worker * workers || index == printed_;
    }

private:
    Deliver deliver_;
    std::multimap<std::uint64_t, AnswerBlock> held_;
    std::uint64_t printed_ = 0;
    std::size_t held_bytes_ = 0;
};

/// Consecutive entries of a batch, which need nothing from the reader.
struct Chunk {
    struct Item {
        std::size_t offset;
        std::size_t size;
        std::uint64_t line;
        bool is_error; ///< then the text is the message
    };

    std::uint64_t first_index = 0;
    std::string text; ///< the items' texts, end to end
    std::vector<Item> items;

    [[nodiscard]] std::uint64_t end_index() const { return first_index + items.size(); }

    /// How many chunks like this may wait to be printed: the `usual` number, or fewer when its entries are huge.
    [[nodiscard]] std::size_t window(std::size_t usual) const {
        constexpr std::size_t most_bytes = std::size_t{128} << 20U;
        return std::min(usual, most_bytes / (text.size() + 1));
    }
};

/// The entries of a chunk whose indices in the batch are from `begin` to before `end`.
struct Slice {
    std::shared_ptr<const Chunk> chunk;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    bool runs_alone = false; ///< it needs the whole machine
};

class ChunkSolver {
public:
    /// A report holds answers, and a slice (often empty) of entries that are handed back unanswered.
    using Report = std::function<void(AnswerBlock, Slice)>;

    ChunkSolver(WorkerSetup setup, Solver solver, Report report);

    /// Reports each entry, answered or handed back. Whenever the work proves long, all that has not begun goes back.
    void answer(Slice slice, const Worker::Resources& resources);

    /// Cancels this and all later work. Any thread may call it.
    void stop() { worker_.stop(); }

private:
    void answer_entries();
    void report(const Answers& answers);

    Worker worker_;
    Solver solver_;
    Report report_;
    Slice slice_; ///< begins at the entry being answered
    std::uint64_t reported_ = 0;
    std::exception_ptr failure_;
};

} // namespace forage::plugin::detail
