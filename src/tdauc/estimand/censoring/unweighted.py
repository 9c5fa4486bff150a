from dataclasses import dataclass

from tdauc.estimand.censoring.context import Context
from tdauc.estimand.censoring.model import Censoring
from tdauc.estimand.request import Request


@dataclass(frozen=True)
class Unweighted:
    """No weights: the subjects whose role is unknown are left out. Biased in general, and for comparison."""

    def read(self, context: Context) -> Request:
        return context.request.under(NoWeights())


class NoWeights(Censoring):
    name = module = "unweighted"
    inverse_weights, imputes, ignores_score = False, False, True
    fitted_here = may_be_off = False

    def describe(self) -> str:
        return "no weights, leaving out unknown roles: a different estimator, biased in general"
