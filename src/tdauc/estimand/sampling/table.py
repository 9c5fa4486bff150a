"""Every kind of sampling."""

from tdauc.estimand.sampling.subjects import Subjects
from tdauc.estimand.sampling.two_cohorts import TwoCohorts
from tdauc.estimand.sampling.two_samples import TwoSamples

type Sampling = Subjects | TwoSamples | TwoCohorts

SUBJECTS, TWO_SAMPLES = Subjects(), TwoSamples()
