"""How an autoencoder is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Schedule:
    """The defaults suit a book."""

    epochs: int = 20
    renew_every: int = 1  # the paper's k; 0 never renews
    rate: float = 0.1
    final_rate: float = 0.02  # the rate falls evenly to this
    whiten: bool = True
    shuffle: bool = True  # or the weights would suit the last text best
    sample: int | None = None  # words read in each epoch but the last, if not all

    @property
    def passes(self) -> int:
        """Epochs that are left over make a shorter last pass."""
        return -(-self.epochs // self.renew_every) if self.renew_every else 1


# For when the codes are only one step of a quick command.
QUICK = Schedule(epochs=6, rate=0.4, final_rate=0.1)
