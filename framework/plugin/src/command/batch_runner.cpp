#include "os/signals.hpp"
#include "session.hpp"

namespace forage::plugin {
namespace detail {

namespace {

constexpr std::size_t chunk_items = 1024;
constexpr std::size_t chunk_bytes = std::size_t{64} << 10U;

// Returns the ranks that are to help with the verb's answers.
Ranks* begin_answers(Session& session, const SolverFactory& make_solver) {
    for (const Option& option : table_options_of(*session.line.verb)) {
        if (session.line.has(option.name) && !session.table_flags_taken.contains(option.name)) {
            throw UsageError{"--" + option.name + " is for a table, and this command reads none that it fits"};
        }
    }
    if (session.ranks == nullptr) {
        return nullptr;
    }
    if (std::exchange(session.has_answered, true)) {
        session.ranks->remark_alone("only a verb's first call that answers is shared");
        return nullptr;
    }
    session.ranks->begin_call(session.settings, session.printer, make_solver);
    return session.ranks;
}

} // namespace

/// The runner gathers entries into chunks of bounded size. It answers a lone entry itself, with all threads and ranks,
/// and so it does a batch that can have only one thread. Any other goes to a pool.
class BatchRunner {
public:
    /// `measure` is that of `ProgressLine`. A rank other than 0 serves from here, and then throws.
    BatchRunner(Session& session, const SolverFactory& make_solver, std::string input_name = {}, bool is_batch = false,
                std::function<std::uint64_t()> measure = {})
        : session_{&session}, ranks_{begin_answers(session, make_solver)}, make_solver_{&make_solver},
          progress_{session.printer.show_progress(std::move(measure))},
          setup_{&session.settings, std::move(input_name), is_batch, progress_.get()}, solver_{make_solver()},
          worker_{setup_, session.printer.as_callback()}, whole_{whole_machine(session.settings, ranks_)} {}

    /// Answers all entries of an input, or those before what it throws.
    void run(Source& input, const Splitter& split) {
        input.copy = nullptr; // Other ranks get only the entries that they answer.
        // Whoever sends the input may be waiting for these answers first.
        input.before_waiting = [this, descriptor = input.descriptor] {
            drain([descriptor] { return is_ready(descriptor); });
            session_->printer.release_csv_if_awaited(descriptor);
            if (progress_ && ::isatty(descriptor) != 0) {
                progress_->erase(); // Someone is about to type there.
            }
        };
        Entries entries{*this};
        try {
            split(input.lines, entries);
        } catch (const text::InputError& error) {
            drain();
            throw error.in(input_name());
        } catch (...) {
            drain();
            throw;
        }
        drain();
        if (chunk_.first_index == 0) {
            throw text::InputError{input_name(), "there is nothing to answer: the input has no entries"};
        }
    }

    void run(std::uint64_t count) {
        for (std::uint64_t index = 0; index < count; ++index) {
            add({}, 0, false);
        }
        drain();
    }

    void add(std::string_view text, std::uint64_t line, bool is_error) {
        chunk_.add(text, line, is_error);
        if (chunk_.items.size() >= chunk_items || (chunk_.text.size() >= chunk_bytes && chunk_.end_index() > 1)) {
            has_failed_ = true;
            submit_chunk();
            has_failed_ = false;
        }
    }

    [[nodiscard]] const std::string& input_name() const { return setup_.input_name; }

private:
    void drain(const std::function<bool()>& has_more_input = {}) {
        if (std::exchange(has_failed_, true)) {
            return;
        }
        if (!chunk_.items.empty()) {
            submit_chunk();
        }
        if (pool_) {
            pool_->drain(0, has_more_input);
        }
        has_failed_ = false;
    }

    void submit_chunk() {
        Chunk chunk = std::exchange(chunk_, {.first_index = chunk_.end_index()});
        const bool is_alone = chunk.end_index() == 1;
        if (!is_alone && !pool_) {
            open_pool(chunk.first_index);
        }
        if (pool_ && has_threads_) {
            pool_->submit(std::move(chunk));
            return;
        }
        worker_.use(is_alone ? whole_ : Resources{.memory = whole_.memory});
        bool goes_on = true;
        for (std::uint64_t index = chunk.first_index; goes_on && index < chunk.end_index(); ++index) {
            goes_on = chunk.answer(index, worker_, solver_) == Worker::Ending::answered;
        }
        worker_.flush();
        if (is_alone && ranks_ != nullptr) {
            ranks_->end_query();
        }
        if (!goes_on && (setup_.is_batch || !is_alone)) {
            throw Interrupted{};
        }
    }

    void open_pool(std::uint64_t first_index) {
        BatchPool::Link link;
        if (const std::string reason = session_->line.why_unshared(); ranks_ != nullptr && !reason.empty()) {
            ranks_->remark_alone(reason);
        } else if (ranks_ != nullptr && ranks_->count() > 1) {
            link = ranks_->link();
            link.exchange = std::ref(exchange_);
        }
        pool_.emplace(setup_, *make_solver_, session_->printer.as_callback(), link, first_index);
        has_threads_ = pool_->start_threads(1);
        if (has_threads_ && link.exchange) {
            exchange_ = ranks_->share_batch(*pool_, input_name());
        }
    }

    Session* session_;
    Ranks* ranks_; ///< only if they are to help
    const SolverFactory* make_solver_;
    std::shared_ptr<ProgressLine> progress_;
    WorkerSetup setup_;
    Solver solver_;
    Worker worker_;
    Resources whole_;
    std::optional<BatchPool> pool_;
    std::function<void()> exchange_; ///< Other ranks serve the pool while this lasts.
    Chunk chunk_;
    bool has_threads_ = false;
    bool has_failed_ = false; ///< Nothing is answered after an exception.
};

} // namespace detail

void Entries::add(std::string_view text, std::uint64_t line) { runner_->add(text, line, false); }

void Entries::reject(const text::InputError& error, std::uint64_t line) {
    const text::InputError placed{error.source().empty() ? runner_->input_name() : error.source(),
                                  error.line() == 0 ? line : error.line(), error.column(), error.cause()};
    runner_->add(placed.what(), 0, true);
}

void split_lines(text::LineReader& lines, Entries& entries) {
    while (const auto line = lines.next_nonempty()) {
        entries.add(line->text, line->number);
    }
}

void Invocation::answer(const std::function<void(Query&)>& solve) {
    const auto solver = [&solve](const Entry&, Query& query) { solve(query); };
    detail::BatchRunner{*session_, [&solver] { return Solver{solver}; }}.run(1);
}

void Invocation::answer_each(Input input, const SolverFactory& make_solver, const Splitter& split) {
    const std::function measure = [&input] { return detail::estimate_lines(input.source_->descriptor); };
    const bool is_batch = !input.is_literal();
    detail::BatchRunner runner{*session_, make_solver, input.name(), is_batch, is_batch ? measure : nullptr};
    runner.run(*input.source_, split);
}

void Invocation::answer_numbered(std::uint64_t count, const SolverFactory& make_solver) {
    detail::BatchRunner{*session_, make_solver, {}, true, [count] { return count; }}.run(count);
}

} // namespace forage::plugin
