"""A Qwen2.5-VL of a few megabytes, with the real architecture and image preprocessor, and no download.

Its tokenizer spends a token on each byte, the worst case for an export's lengths. It can only guess an option's letter.
"""

import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel

# Tools have the ids of these tokens written in their code.
FIRST_SPECIAL_ID = 151_643
SPECIAL = [
    f"<|{name}|>"
    for name in (
        *("endoftext", "im_start", "im_end", "object_ref_start", "object_ref_end", "box_start", "box_end"),
        *("quad_start", "quad_end", "vision_start", "vision_end", "vision_pad", "image_pad", "video_pad"),
    )
]
PATCH_PX = 14
CHAT = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.content is string %}{{ message.content }}{% else %}{% for part in message.content %}"
    "{{ part.text if part.type == 'text' else '<|vision_start|><|image_pad|><|vision_end|>' }}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}<|im_start|>assistant\n"
)


def save(folder):
    words = sorted(ByteLevel.alphabet())
    words += [f"unused{number}" for number in range(len(words), FIRST_SPECIAL_ID)] + SPECIAL
    ids = {word: number for number, word in enumerate(words)}
    tokenizer = transformers.Qwen2Tokenizer(vocab=ids, merges=[], eos_token="<|im_end|>")
    tokenizer.add_tokens(SPECIAL, special_tokens=True)
    images = transformers.Qwen2VLImageProcessor(size={"shortest_edge": 56 * 56, "longest_edge": 16_384 * 28 * 28})
    videos = transformers.Qwen2VLVideoProcessor()
    transformers.Qwen2_5_VLProcessor(images, tokenizer, videos, chat_template=CHAT).save_pretrained(folder)
    images.save_pretrained(folder)

    small = {"hidden_size": 16, "intermediate_size": 16}
    text = {"vocab_size": len(words), "num_hidden_layers": 1, "num_attention_heads": 1, "num_key_value_heads": 1}
    text |= {"bos_token_id": ids["<|endoftext|>"], "eos_token_id": ids["<|im_end|>"]}
    text["rope_parameters"] = {"rope_type": "default", "rope_theta": 1e6, "mrope_section": [2, 3, 3]}
    vision = {"depth": 1, "num_heads": 1, "out_hidden_size": 16, "fullatt_block_indexes": []}
    config = transformers.Qwen2_5_VLConfig(text_config=small | text, vision_config=small | vision)
    torch.manual_seed(0)
    model = transformers.Qwen2_5_VLForConditionalGeneration(config)
    with torch.no_grad():
        model.get_input_embeddings().weight[:, 0] = 1
        model.lm_head.weight[[ids[letter] for letter in "ABCDEF"], 0] = 6
    model.save_pretrained(folder)
    return folder


def size_seen(grid):
    """The width and height of the image behind an `image_grid_thw`."""
    ((_, down, across),) = grid.tolist()
    return across * PATCH_PX, down * PATCH_PX
