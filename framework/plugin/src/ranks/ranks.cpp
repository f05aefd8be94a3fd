#include "ranks.hpp"

#include "os/signals.hpp"
#include "shared_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace forage::plugin::detail {

int Ranks::dismiss_followers(int own_code) {
    give(Order::exit, Message{}.put(own_code));
    // Only now is it known which signal, on another rank, cancelled a search.
    return is_interrupted() ? exit_code_for(caught_signal) : own_code;
}

int Ranks::follow(const std::function<void()>& run_command) {
    for (Message details; !exit_code_ && take(details) == Order::wake;) {
        for (copies_.clear(); !details.is_read();) {
            copies_.push_back({details.get_text(), std::make_shared<std::string>(details.get_text())});
        }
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
    return is_interrupted() ? exit_code_for(caught_signal) : exit_code_.value_or(exit_code_of(Verdict::invalid));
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

void Ranks::give(Order order, Message details) {
    leave_query();
    details.put(order);
    vote(true); // A broadcast would spin while it waits.
    control_->broadcast(0, details.bytes);
}

Ranks::Order Ranks::take(Message& details) {
    leave_query();
    vote(true);
    details = {};
    control_->broadcast(0, details.bytes);
    const auto order = static_cast<Order>(details.bytes.back());
    details.bytes.pop_back();
    if (order == Order::exit) {
        exit_code_ = details.get<int>();
    }
    return order;
}

void Ranks::keep_copy(Source& source) {
    if (count() > 1) {
        source.copy = copies_.emplace_back(Copy{source.lines.source(), std::make_shared<std::string>()}).bytes;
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
    auto source = std::make_unique<Source>(*found->bytes, name, encoding);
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
    Message error;
    error.put(own.value_or(""));
    control_->broadcast(*failed, error.bytes);
    return fmt::format("rank {} could not start: {}", *failed, error.get_text());
}

void Ranks::wake_others() {
    if (is_awake_) {
        return;
    }
    Message details;
    for (const Copy& copy : copies_) {
        details.put(copy.name, *copy.bytes);
    }
    give(Order::wake, std::move(details));
    if (const std::optional<std::string> failure = first_failure(std::nullopt)) {
        if (is_interrupted()) {
            throw Interrupted{};
        }
        throw std::runtime_error{*failure};
    }
    is_awake_ = true;
}

void Ranks::serve(const SolverFactory& make_solver) {
    Message details;
    for (Order order = take(details); order != Order::exit; order = take(details)) {
        if (order == Order::batch) {
            serve_batch(*control_, neighbours_,
                        {.settings = settings_, .input_name = details.get_text(), .is_batch = true}, make_solver);
            continue;
        }
        Settings settings = *settings_;
        settings.compared.clear();
        settings.algorithm = details.get_text();
        const std::string text = details.get_text();
        is_in_query_ = true;
        Worker worker{{.settings = &settings}, [](const Answers&) {}};
        worker.use(whole_machine(settings, this));
        worker.answer([&](const Entry& entry, Query& query) { make_solver()(entry, query); },
                      {.text = text, .line = details.get<std::uint64_t>(), .index = 0});
    }
}

void Ranks::begin_batch(const std::string& input_name) {
    wake_others();
    give(Order::batch, Message{}.put(input_name));
}

void Ranks::end_query() {
    if (!has_searched_ && printer_->tally().worst != Verdict::invalid) {
        remark_alone(other_algorithm);
    }
}

void Ranks::begin_query(const Entry& entry, std::string_view algorithm) {
    entry_ = entry;
    algorithm_ = algorithm;
    is_query_ordered_ = false;
}

void Ranks::leave_query() {
    if (std::exchange(is_in_query_, false)) {
        vote(false);
    }
}

Transport* Ranks::join_search(Options& limits) {
    if (is_leader() && !std::exchange(is_query_ordered_, true)) {
        wake_others();
        give(Order::query, Message{}.put(algorithm_, entry_.text, entry_.line));
        is_in_query_ = true;
    }
    is_in_query_ = is_in_query_ && !vote(true);
    if (is_in_query_) {
        has_searched_ = true;
        if (limits.max_memory && !settings_->max_memory) {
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
