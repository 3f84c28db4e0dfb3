"""The sample's gold standard: a model-labelled list that WordNet and the corpus must confirm."""

from scripts.wordnet import WordNet
from semcat_core.corpus.corpus import Corpus
from semcat_core.corpus.windows import cut_documents

FEWEST_MENTIONS = 15

# Each category: the WordNet hypernyms that confirm it, and its words.
CATEGORIES = {
    "bird": (
        "bird",
        "chicken crane crow cuckoo dove duck eagle falcon finch goose grouse gull hawk hen heron "
        "ostrich owl parrot penguin pheasant pigeon quail robin sparrow stork swan thrush turkey "
        "vulture warbler woodpecker wren",
    ),
    "body part": (
        "body part",
        "ankle arm cheek chest chin ear elbow finger heel hip jaw knee leg lip neck nose "
        "shoulder stomach thigh throat thumb toe tongue tooth wrist",
    ),
    "building": (
        "building, housing, shelter",
        "barn cabin castle cathedral chapel cottage garage hospital hotel hut mansion monastery "
        "mosque palace restaurant skyscraper temple tent theater",
    ),
    "clothing": (
        "clothing",
        "belt blouse cap cloak coat dress glove gown hat helmet jacket necktie robe scarf shirt "
        "skirt sock suit sweater uniform veil vest",
    ),
    "container": (
        "container",
        "bag barrel basket bottle box bucket cask envelope flask jar jug pouch purse sack tray "
        "tub vase",
    ),
    "dessert": (
        "baked goods, dessert, sweet",
        "biscuit cake candy caramel cookie doughnut muffin pancake pastry pie pudding tart",
    ),
    "drink": (
        "beverage",
        "ale beer brandy champagne cider cocktail cocoa coffee gin liqueur milk rum soda tea "
        "whiskey wine",
    ),
    "fabric": (
        "fabric",
        "canvas cotton lace linen nylon polyester rayon satin silk velvet wool",
    ),
    "fish": (
        "fish",
        "anchovy carp catfish cod eel flounder herring mackerel perch pike salmon sardine shark "
        "trout tuna",
    ),
    "flower": (
        "flower, bulbous plant, herbaceous plant, shrub",
        "aster buttercup chrysanthemum daisy hyacinth iris jasmine lily orchid poppy primrose "
        "rose sunflower tulip violet",
    ),
    "fruit": (
        "edible fruit",
        "apple apricot banana blackberry blueberry cherry cranberry currant fig grape grapefruit "
        "lemon lime mango melon orange peach pear pineapple plum raspberry strawberry",
    ),
    "furniture": (
        "furniture",
        "bed bench cabinet chair couch cradle desk lamp sofa stool throne",
    ),
    "herb or spice": (
        "flavorer",
        "basil cinnamon clove garlic ginger mint mustard nutmeg parsley pepper sage thyme vanilla",
    ),
    "insect": (
        "insect, larva",
        "ant aphid bee beetle butterfly caterpillar cockroach cricket flea grasshopper locust "
        "louse mosquito moth termite wasp weevil",
    ),
    "kitchenware": (
        "kitchen utensil, tableware, kitchen appliance, home appliance",
        "bowl cup dish fork kettle oven pan plate pot refrigerator spoon stove",
    ),
    "landform": (
        "geological formation, dry land, body of water",
        "beach canyon cave cliff glacier hill plateau reef ridge valley volcano",
    ),
    "mammal": (
        "mammal",
        "antelope ape bat bear beaver buffalo camel cat cow deer dog dolphin donkey elephant fox "
        "goat hare horse kangaroo leopard lion monkey mouse otter pig rabbit rat sheep squirrel "
        "tiger weasel whale wolf zebra",
    ),
    "meat": (
        "meat",
        "bacon beef ham hamburger lamb mutton pork sausage steak veal",
    ),
    "metal": (
        "metallic element, alloy",
        "aluminum brass bronze chromium cobalt copper gold iron magnesium mercury nickel "
        "platinum silver steel tin titanium tungsten uranium zinc",
    ),
    "musical instrument": (
        "musical instrument",
        "bagpipe cello clarinet drum flute guitar harp horn oboe piano saxophone trumpet viola "
        "violin",
    ),
    "part of a building": (
        "room, area, structure, movable barrier, protective covering, way, upper surface",
        "attic balcony basement bathroom bedroom ceiling cellar chimney door fireplace floor "
        "gate hall kitchen porch roof staircase window",
    ),
    "reptile or amphibian": (
        "reptile, amphibian",
        "alligator cobra crocodile frog lizard newt python rattlesnake salamander snake toad "
        "tortoise turtle viper",
    ),
    "shellfish": (
        "mollusk, crustacean",
        "clam crab crayfish lobster mussel oyster scallop shrimp snail squid",
    ),
    "tool": (
        "tool",
        "axe chisel drill hammer knife pliers plow rake razor saw scissors shovel spade wrench",
    ),
    "tree": (
        "tree",
        "alder beech birch cedar chestnut cypress elm eucalyptus fir hickory larch maple oak "
        "palm pine poplar spruce walnut willow yew",
    ),
    "vegetable": (
        "vegetable",
        "artichoke asparagus bean beet cabbage carrot celery cucumber lentil lettuce onion pea "
        "potato pumpkin radish spinach squash tomato turnip",
    ),
    "vehicle": (
        "wheeled vehicle, public transport, aircraft, sled",
        "airplane automobile bicycle bus car carriage cart helicopter locomotive motorcycle tank "
        "taxi tractor trailer train truck van wagon",
    ),
    "watercraft": (
        "watercraft, boat",
        "barge battleship boat canoe destroyer ferry sailboat ship submarine warship yacht",
    ),
    "weapon": (
        "weapon, weaponry",
        "arrow bomb bow bullet cannon dagger gun lance missile pistol rifle spear sword torpedo",
    ),
}


def confirmed_gold(wordnet: WordNet, corpus: Corpus) -> list[tuple[str, str]]:
    """Every (word, category), or an error that lists the words that fail a check."""
    rows = [(word, name) for name, (_, words) in CATEGORIES.items() for word in words.split()]
    mentions = cut_documents(corpus, [word for word, _ in rows])[1].mentions
    faults = [f"{w} has {n} mentions" for w, n in mentions.items() if n < FEWEST_MENTIONS]
    faults += [
        f"{word} is no {name}"
        for word, name in rows
        if wordnet.hypernyms(word).isdisjoint(CATEGORIES[name][0].split(", "))
    ]
    if faults:
        raise SystemExit("The gold standard is not confirmed: " + ", ".join(faults))
    return rows
