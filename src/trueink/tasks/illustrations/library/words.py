"""The subjects on the shelves' plates, and the titles on the spines. No title has a letter that descends."""

_SUBJECTS = """Poetry History Travel Science Drama Music Nature Cookery Fiction Crafts Law Medicine Essays Myths Sport
Gardens Memoirs Maps Letters Farming"""
_TITLES = """acorn alder amber anvil apple arrow ash aspen atlas basil bay beach bells berry birch birds bloom
bluff boats bones bread brick brook cabin cairn camp canal cape cargo caves cedar chalk chess cider clay cliff clock
cloud coal coast coins comet coral cove crane creek crow crown dance dawn deer delta dew dove drift drums dunes dusk
eagle earth east echo elm ember fable falls farm fern ferry field finch fire flags flame flax fleet flint flood flute
fog ford forge fox frost gale games gates gems glade glass glen gold goose grain grove gulf gulls hail harp hawk hazel
heath hedge herbs heron hills holly honey horse hound ice ink iron isles ivory ivy kelp keys kiln kings kites knots
lace lakes lamps lark leaf lemon light lilac lily linen lions loom lotus lynx maple marsh masks maze mills mint mist
moon moor moss moths nests night noon north oak oars oasis ocean olive onyx opal orbit otter owls palms paths peaks
pearl pines plums ponds ports rain raven reeds reef ridge river roads robin roots ropes roses ruins rust rye sage sails
salt sand seals seeds shell ships shore silk sky slate sleet smoke snow songs south spice stars steam stone storm straw
sun swans tales tea thorn thyme tides tiger tin tower trail trout tulip vale vines walls waves wells west whale wheat
winds wings wolf woods wool wren yarn yew zinc"""

SUBJECTS = tuple(_SUBJECTS.split())
TITLES = tuple(_TITLES.upper().split())
