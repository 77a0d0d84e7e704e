"""PokerStars-format hands, written from seats, cards and actions. It shares no code with the reader."""

from decimal import ROUND_DOWN, Decimal

from phevaluator import evaluate_cards

CENT = Decimal("0.01")
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def money(value):
    return Decimal(str(value)).quantize(CENT)


def split(cards):
    text = "".join(cards).replace(" ", "")
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def write_hand(stacks, cards, board, actions, *, mucks=(), **table):
    """The text of one hand.

    `stacks` maps names to chips in the order of play after the flop: from the small blind to the button, or with two
    players the big blind and then the button. `cards` maps names to hands like "AhKd"; only the hero's and those at a
    showdown are needed. Each action is (name, "fold" | "check" | "call") or (name, "bet" | "raise", street total).
    Streets are dealt from `board` as the betting closes. Losers named in `mucks` do not show. See `Table` for the rest.
    """
    hand = Table(stacks, cards, board, **table)
    for action in actions:
        hand.act(*action)
    return hand.finish(mucks)


class Table:
    """A hand in progress. `waiting` lists who is still to act, the next first."""

    def __init__(self, stacks, cards, board, *, number=1, blinds=(0.5, 1), ante=0, rake_rate=0, hero=None):
        self.names = list(stacks)
        self.cards = {name: split(hand) for name, hand in cards.items()}
        self.board, self.dealt, self.rake_rate = split(board), 0, Decimal(str(rake_rate))
        self.behind = {name: money(stack) for name, stack in stacks.items()}
        self.paid = dict.fromkeys(stacks, money(0))
        self.bets = dict(self.paid)
        self.live = list(stacks)
        small, big = map(money, blinds)
        self.lines = [
            f"PokerStars Hand #{number}:  Hold'em No Limit (${small}/${big} USD) - 2020/01/01 12:00:00 ET",
            f"Table 'Example' {max(6, len(stacks))}-max Seat #{len(stacks)} is the button",
            *(f"Seat {at}: {name} (${stack} in chips)" for at, (name, stack) in enumerate(self.behind.items(), 1)),
        ]
        for name in self.names if ante else ():
            self._put(name, "posts the ante {}", money(ante))
        self.bets = dict.fromkeys(stacks, money(0))
        first, second = self.names[::-1] if len(stacks) == 2 else self.names[:2]
        self._put(first, "posts small blind {}", small)
        self._put(second, "posts big blind {}", big)
        self.lines.append("*** HOLE CARDS ***")
        if hero:
            self.lines.append(f"Dealt to {hero} [{' '.join(self.cards[hero])}]")
        self.waiting = self._after(second)
        self._advance()

    def to_call(self, name):
        return max(self.bets.values()) - self.bets[name]

    def _after(self, name):
        at = self.names.index(name) + 1
        return [other for other in self.names[at:] + self.names[:at] if other in self.live and self.behind[other]]

    def _put(self, name, words, amount):
        amount = min(amount, self.behind[name])
        self.behind[name] -= amount
        self.paid[name] += amount
        self.bets[name] += amount
        self.lines.append(f"{name}: {words.format(f'${amount}')}{'' if self.behind[name] else ' and is all-in'}")

    def act(self, name, verb, total=None):
        assert self.waiting[:1] == [name], f"{name} cannot {verb}: the turn is {self.waiting[:1]}'s"
        del self.waiting[0]
        if verb in ("fold", "check"):
            self.lines.append(f"{name}: {verb}s")
            if verb == "fold":
                self.live.remove(name)
        elif verb == "call":
            self._put(name, "calls {}", self.to_call(name))
        else:
            total, high = min(money(total), self.bets[name] + self.behind[name]), max(self.bets.values())
            self._put(name, f"raises ${total - high} to ${total}" if high else "bets {}", total - self.bets[name])
            self.waiting = [other for other in self._after(name) if other != name]
        self._advance()

    def _advance(self):
        while True:
            able = [name for name in self.live if self.behind[name]]
            if len(self.live) == 1 or (len(able) == 1 and not self.to_call(able[0])):
                self.waiting = []
            if self.waiting:
                return
            second, top = sorted(self.names, key=self.bets.get)[-2:]
            if excess := self.bets[top] - self.bets[second]:
                self.lines.append(f"Uncalled bet (${excess}) returned to {top}")
                self.paid[top] -= excess
            if len(self.live) == 1 or self.dealt == 5:
                return
            old, self.dealt = self.dealt, max(self.dealt + 1, 3)
            groups = [" ".join(cards) for cards in (self.board[:old], self.board[old : self.dealt]) if cards]
            self.lines.append(f"*** {('FLOP', 'TURN', 'RIVER')[self.dealt - 3]} *** [{'] ['.join(groups)}]")
            self.bets, self.waiting = dict.fromkeys(self.names, money(0)), able

    def finish(self, mucks=()):
        assert not self.waiting, f"{self.waiting[0]} has yet to act"
        pot = sum(self.paid.values())
        rake = (pot * self.rake_rate * bool(self.dealt)).quantize(CENT, ROUND_DOWN)
        self.won = self._winnings(rake)
        endings = dict.fromkeys(self.names, "folded") | dict.fromkeys(self.live, f"collected (${pot - rake})")
        if len(self.live) > 1:
            self.lines.append("*** SHOW DOWN ***")
            for name in self.live:
                cards, shows = f"[{' '.join(self.cards[name])}]", name not in mucks or self.won[name]
                self.lines.append(f"{name}: shows {cards}" if shows else f"{name}: mucks hand")
                result = f"won (${self.won[name]})" if self.won[name] else "lost"
                endings[name] = f"showed {cards} and {result}" if shows else f"mucked {cards}"
        self.lines += [f"{name} collected ${amount} from pot" for name, amount in self.won.items() if amount]
        self.lines += ["*** SUMMARY ***", f"Total pot ${pot} | Rake ${rake}"]
        self.lines += [f"Board [{' '.join(self.board[: self.dealt])}]"] * bool(self.dealt)
        self.lines += [f"Seat {at}: {name} {endings[name]}" for at, name in enumerate(self.names, 1)]
        return "\n".join(self.lines) + "\n\n\n"

    def _winnings(self, rake):
        won, given = dict.fromkeys(self.names, money(0)), money(0)
        levels = sorted({self.paid[name] for name in self.live})
        for level in levels:
            reach = level if level < levels[-1] else max(self.paid.values())
            pot = max(sum(min(paid, reach) for paid in self.paid.values()) - rake - given, money(0))
            given += pot
            winners = [name for name in self.live if self.paid[name] >= level]
            if len(winners) > 1:
                ranks = {name: evaluate_cards(*self.cards[name], *self.board) for name in winners}
                winners = [name for name in winners if ranks[name] == min(ranks.values())]
            share = (pot / len(winners)).quantize(CENT, ROUND_DOWN)
            for name in winners:
                won[name] += share
            won[winners[0]] += pot - share * len(winners)
        return won


def random_table(rng, number, players=6, stacks=(100,), ante=0, hero=None):
    """A hand played at random up to its end, with about as many actions as a real one."""
    names = [f"Player{at}" for at in rng.sample(range(1, 500), players)]
    if hero:
        names[rng.randrange(players)] = hero
    deck = rng.sample(DECK, 5 + 2 * players)
    cards = {name: deck[5 + 2 * at : 7 + 2 * at] for at, name in enumerate(names)}
    chips = {name: money(rng.choice(stacks) * rng.uniform(1, 1.5)) for name in names}
    table = Table(chips, cards, deck[:5], number=number, ante=ante, rake_rate=0.05, hero=hero or rng.choice(names))
    while table.waiting:
        name, high = table.waiting[0], max(table.bets.values())
        owed = table.to_call(name)
        if rng.random() < (0.12 if owed else 0.35) and table.behind[name] > owed:
            table.act(name, "raise", 2 * high + money(sum(table.paid.values()) * Decimal(rng.uniform(0.3, 1))))
        elif owed:
            table.act(name, "call" if rng.random() < (0.5 if table.dealt else 0.2) else "fold")
        else:
            table.act(name, "check")
    return table
