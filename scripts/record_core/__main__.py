from record_core.programs import package
from zyntru.core.designs import EVERYTHING

EVERYTHING.write_text(package())
