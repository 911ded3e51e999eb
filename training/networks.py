"""The shape of the networks, and the file in which src/vision/network.cpp reads them."""

import struct
from pathlib import Path

import torch
from arrays import Grey
from torch import nn


def convolutional(layers: list[tuple[int, int]], outputs: int) -> nn.Sequential:
    """`layers` has the channels and the stride of each 3×3 convolution."""
    parts: list[nn.Module] = []
    inputs = 1
    for channels, stride in layers:
        parts += [
            nn.Conv2d(inputs, channels, 3, stride, 1, bias=False),
            nn.BatchNorm2d(channels),
            nn.ReLU(True),
        ]
        inputs = channels
    parts += [nn.AdaptiveAvgPool2d(1), nn.Conv2d(inputs, outputs, 1), nn.Flatten()]
    return nn.Sequential(*parts).to(memory_format=torch.channels_last)


def as_input(tiles: Grey) -> torch.Tensor:
    return (torch.as_tensor(tiles)[:, None] / 127.5 - 1).contiguous(memory_format=torch.channels_last)


def export(network: nn.Sequential, path: Path) -> nn.Sequential:
    """Writes the network with 8-bit weights, and returns the network that the file holds."""
    parts = list(network.eval())
    stored: list[nn.Module] = []
    content = b""
    for part, following in zip(parts, [*parts[1:], None]):
        if isinstance(part, nn.BatchNorm2d):
            continue
        if not isinstance(part, nn.Conv2d):
            stored.append(part)
            continue
        layer = nn.utils.fuse_conv_bn_eval(part, following) if isinstance(following, nn.BatchNorm2d) else part
        scales = layer.weight.data.abs().amax((1, 2, 3), keepdim=True).clamp(min=1e-12) / 127
        steps = (layer.weight.data / scales).round()
        layer.weight.data = steps * scales
        stored.append(layer)
        content += struct.pack(
            "<4B", layer.in_channels, layer.out_channels, layer.kernel_size[0], layer.stride[0]
        )
        content += (
            scales.flatten().numpy().astype("<f4").tobytes() + layer.bias.data.numpy().astype("<f4").tobytes()
        )
        content += steps.permute(2, 3, 1, 0).to(torch.int8).numpy().tobytes()
    path.write_bytes(content)
    return nn.Sequential(*stored)


def write_answers(network: nn.Sequential, tiles: Grey, path: Path) -> None:
    """For the tests of the C++ inference: a line for each tile, with its pixels in hex and the outputs."""
    with torch.no_grad():
        outputs = network(as_input(tiles)).tolist()
    lines = [
        " ".join([tile.tobytes().hex(), *(f"{each:.4f}" for each in row)])
        for tile, row in zip(tiles, outputs)
    ]
    path.write_text("\n".join(lines) + "\n")
