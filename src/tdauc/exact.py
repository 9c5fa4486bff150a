"""The estimators on the exact engine: the same arguments, with Fractions out.

Inputs may also be Fractions, Decimals or text such as "5/6", and weights and values of G may be sympy
expressions. Where a value is irrational, as under a Cox model, it is an mpmath number of 50 digits.
"""

from tdauc.engines.exact import ENGINE
from tdauc.estimand.histories import Histories as Histories
from tdauc.estimand.measurements import Measurements as Measurements
from tdauc.estimand.models import Cox as Cox
from tdauc.estimand.models import Imputed as Imputed
from tdauc.estimand.models import KaplanMeier as KaplanMeier
from tdauc.estimand.models import Known as Known
from tdauc.estimand.models import Unweighted as Unweighted
from tdauc.estimators.cumulative import Cumulative
from tdauc.estimators.neighbours import Neighbours
from tdauc.estimators.plain import Plain
from tdauc.results.comparison import compare as compare

pairwise_auc = Plain(ENGINE).pairwise_auc
binary_auc = Plain(ENGINE).binary_auc
integrated_auc = Plain(ENGINE).integrated_auc
auc = Cumulative(ENGINE).auc
auc_curve = Cumulative(ENGINE).auc_curve
transition_auc = Cumulative(ENGINE).transition_auc
landmark_auc = Cumulative(ENGINE).landmark_auc
brier = Neighbours(ENGINE).brier
incident_auc = Neighbours(ENGINE).incident_auc
concordance = Neighbours(ENGINE).concordance
