#include "ranks.hpp"

#include "os/signals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace forage::plugin::detail {

template <class T>
void Ranks::broadcast(int from, T& message) {
    const bool is_sender = control_->rank() == from;
    Bytes bytes = is_sender ? encode(message) : Bytes{};
    control_->broadcast(from, bytes);
    if (!is_sender) {
        message = decode<T>(bytes);
    }
}

int Ranks::dismiss_followers(int own_code) {
    pass({.task = Task::exit, .exit_code = own_code});
    // Only now is it known which signal, on another rank, cancelled a search.
    return is_interrupted() ? exit_code_for(caught_signal) : own_code;
}

int Ranks::follow(const std::function<void()>& run_command) {
    while (order_.task != Task::exit && pass({}) == Task::wake) {
        broadcast(0, copies_);
        is_awake_ = false;
        std::string failure = "its verb answers nothing";
        try {
            run_command();
        } catch (const std::exception& error) {
            failure = without_prefix(error.what());
        } catch (const Interrupted&) {
            failure = "it was interrupted";
        }
        if (!is_awake_) {
            first_failure(failure);
        }
    }
    return is_interrupted() ? exit_code_for(caught_signal) : order_.exit_code;
}

std::optional<int> Ranks::vote(bool agrees) {
    using namespace std::chrono_literals;
    const Vote mine{.agrees = agrees, .signal = caught_signal};
    std::vector<Vote> votes(static_cast<std::size_t>(count()));
    control_->begin_gather(std::as_bytes(std::span{&mine, 1}), std::as_writable_bytes(std::span{votes}));
    std::chrono::microseconds since_signal{};
    for (auto nap = 20us; !control_->has_gathered(); nap = std::min(nap + (nap / 8), 5000us)) {
        std::this_thread::sleep_for(nap);
        since_signal += is_interrupted() ? nap : 0us;
        if (since_signal > 3s) {
            // The rank that we wait for has not heard of the signal. The launcher ends the job, with this code.
            std::_Exit(exit_code_for(caught_signal));
        }
    }
    for (const Vote& cast : votes) {
        note_signal(cast.signal);
    }
    const auto against = std::ranges::find(votes, false, &Vote::agrees);
    return against == votes.end() ? std::nullopt : std::optional{static_cast<int>(against - votes.begin())};
}

Ranks::Task Ranks::pass(Order order) {
    if (std::exchange(is_in_query_, false)) {
        vote(false);
    }
    vote(true); // A broadcast would spin while it waits.
    order_ = std::move(order);
    broadcast(0, order_);
    return order_.task;
}

void Ranks::keep_copy(Source& source) {
    if (count() > 1) {
        source.copy = &copies_.emplace_back(Copy{source.lines.source()}).bytes;
    }
}

bool Ranks::has_copy(const std::string& name) const {
    return std::ranges::find(copies_, name, &Copy::name) != copies_.end();
}

std::unique_ptr<Source> Ranks::open_copy(const std::string& name, const std::string& encoding) {
    const auto found = std::ranges::find(copies_, name, &Copy::name);
    if (found == copies_.end()) {
        throw text::InputError{name, "rank 0 did not read this before the work was shared out"};
    }
    auto source = std::make_unique<Source>(found->bytes, name, encoding);
    copies_.erase(found);
    return source;
}

void Ranks::begin_call(const Settings& settings, Printer& printer, const SolverFactory& make_solver) {
    settings_ = &settings;
    printer_ = &printer;
    if (is_leader()) {
        return;
    }
    is_awake_ = true;
    if (!first_failure(std::nullopt)) {
        serve(make_solver);
    }
    throw Interrupted{}; // What a verb does afterwards, such as saving a picture, is for rank 0.
}

// All ranks call this after a wake, each with the reason why it could not start, if any.
std::optional<std::string> Ranks::first_failure(const std::optional<std::string>& own) {
    const std::optional<int> failed = vote(!own);
    if (!failed) {
        return std::nullopt;
    }
    std::string error = own.value_or("");
    broadcast(*failed, error);
    return fmt::format("rank {} could not start: {}", *failed, error);
}

void Ranks::wake_others() {
    if (is_awake_) {
        return;
    }
    pass({.task = Task::wake});
    broadcast(0, copies_);
    if (const std::optional<std::string> failure = first_failure(std::nullopt)) {
        if (is_interrupted()) {
            throw Interrupted{};
        }
        throw std::runtime_error{*failure};
    }
    is_awake_ = true;
}

void Ranks::serve(const SolverFactory& make_solver) {
    while (pass({}) != Task::exit) {
        if (order_.task == Task::batch) {
            serve_batch(make_solver);
            continue;
        }
        Settings settings = *settings_;
        settings.compared.clear();
        settings.algorithm = order_.name;
        is_in_query_ = true;
        Worker worker{{.settings = &settings}, [](const Answers&) {}};
        worker.use(whole_machine(settings, this));
        worker.answer([&](const Entry& entry, Query& query) { make_solver()(entry, query); },
                      {.text = order_.text, .line = order_.line});
    }
}

void Ranks::end_query() {
    if (!has_searched_ && printer_->tally().worst != Verdict::invalid) {
        remark_alone(other_algorithm);
    }
}

Transport* Ranks::join_search(QueryContext& context, Options& limits) {
    if (is_leader() && !std::exchange(context.is_ordered, true)) {
        wake_others();
        pass({Task::query, std::string{context.algorithm}, std::string{context.entry.text}, context.entry.line});
        is_in_query_ = true;
    }
    is_in_query_ = is_in_query_ && !vote(true);
    if (is_in_query_) {
        has_searched_ = true;
        if (limits.max_memory && !settings_->limits.max_memory) {
            *limits.max_memory /= neighbours_;
        }
        return searches_;
    }
    if (!is_leader() || is_interrupted()) {
        throw Interrupted{};
    }
    remark_alone("another rank met a limit or an error while it prepared the search");
    return nullptr;
}

void Ranks::remark_alone(std::string_view reason) {
    if (count() > 1 && !std::exchange(has_explained_, true)) {
        printer_->note(fmt::format("rank 0 works alone: {}", reason));
    }
}

} // namespace forage::plugin::detail
