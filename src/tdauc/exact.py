"""The estimators on the exact engine: the same arguments, with Fractions out.

Inputs may also be Fractions, Decimals or text such as "5/6", and weights and values of G may be sympy
expressions. Where a value is irrational, as under a Cox model, it is an mpmath number of 50 digits.
"""

from tdauc.estimand.censoring.cox import Cox as Cox
from tdauc.estimand.censoring.imputed import Imputed as Imputed
from tdauc.estimand.censoring.kaplan_meier import KaplanMeier as KaplanMeier
from tdauc.estimand.censoring.known import Known as Known
from tdauc.estimand.censoring.unweighted import Unweighted as Unweighted
from tdauc.estimand.histories import Histories as Histories
from tdauc.estimand.measurements import Measurements as Measurements
from tdauc.estimators.cumulative import Cumulative
from tdauc.estimators.neighbours import Neighbours
from tdauc.estimators.plain import Plain
from tdauc.estimators.risks import Risks
from tdauc.estimators.validation import Validating
from tdauc.inputs.curves import Curves as Curves
from tdauc.results.comparison import compare as compare

pairwise_auc = Plain(exact=True).pairwise_auc
binary_auc = Plain(exact=True).binary_auc
integrated_auc = Plain(exact=True).integrated_auc
auc = Cumulative(exact=True).auc
auc_curve = Cumulative(exact=True).auc_curve
transition_auc = Cumulative(exact=True).transition_auc
landmark_auc = Cumulative(exact=True).landmark_auc
brier = Neighbours(exact=True).brier
incident_auc = Neighbours(exact=True).incident_auc
concordance = Neighbours(exact=True).concordance
validate = Validating(exact=True).validate
__getattr__ = Neighbours(exact=True).named
calibration = Risks(exact=True).calibration
net_benefit = Risks(exact=True).net_benefit
scaled_brier = Risks(exact=True).scaled_brier
