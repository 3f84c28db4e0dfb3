from .api.components import IndependentComponents as IndependentComponents
from .api.experiment import Experiment as Experiment
from .api.experiment_development import AgeComparison as AgeComparison
from .api.grammar import GrammarMatcher as GrammarMatcher
from .api.grammar import GrammarMatches as GrammarMatches
from .api.grammar import TopicModel as TopicModel
from .api.norms import NormsComparison as NormsComparison
from .api.norms import compare_acquisition as compare_acquisition
from .api.norms import compare_typicality as compare_typicality
from .api.review import Review as Review
from .api.run import Run as Run
from .api.senses import WordSenses as WordSenses
from .corpus.dataset import DataSpec as DataSpec
from .engine.child_speech import child_speech as child_speech
from .engine.presets import fixed_learner as fixed_learner
from .engine.spec import RunSpec as RunSpec
from .errors import InputError as InputError
from .figures.export import figure_table as figure_table
from .learners.base import Snapshot as Snapshot
from .learners.plugins.checking import check_learner as check_learner
from .learners.plugins.loading import load_plugin as load_plugin
from .learners.plugins.online import OnlineLearner as OnlineLearner
from .learners.plugins.registration import register as register

__version__: str
